# The text models, and their download.

models-folder = Text models in { $folder } ({ $source }):
models-from-environment = named by LLK_MODELS
models-from-config = named in the config
models-beside-program = beside the program
models-of-user = your data folder
model-sound = ready
model-missing = missing
model-damaged = damaged
models-ready = llk can read the screens between levels.
models-would-add = With the text models, llk would find “Next” and “Retry” by itself: `llk models --fetch` gets them ({ $size } MB).
models-offer = With its text models, llk reads the screens between levels and goes on by itself. Download them now ({ $size } MB, from { $hub })?
models-no-home = there is no home folder to keep the models in: set HOME or LLK_MODELS
models-not-removed = cannot remove the models from { $folder }
models-not-written = cannot write the models to { $folder }: { $cause }. LLK_MODELS can name another folder

download-failed =
    cannot download { $url }: { $cause }
    Nothing was stored. Try `llk models --fetch` again, name a mirror in LLK_MODELS_HUB, or put the files into the folder that `llk models` shows.
download-cut-off = the connection broke off after { $received } of { $total } MB
download-corrupt = what arrived is not the model, as its SHA-256 differs
download-missing = the hub has no such file
download-refused = the hub answered with status { $status }
download-lost = the hub's redirects lead nowhere
download-silent = the hub did not answer in time
download-bad-address = that is no web address
download-unreachable = the hub cannot be reached ({ $cause })

models-needed = the text models are missing or damaged: `llk models` shows which, and `llk models --fetch` gets them
models-fetching = Downloading the text models. llk plays on meanwhile.
