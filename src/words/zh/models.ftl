# The text models, and their download.

models-folder = 文字识别模型位于 { $folder }（{ $source }）：
models-from-environment = 由 LLK_MODELS 指定
models-from-config = 由配置文件指定
models-beside-program = 程序所在的文件夹
models-of-user = 你的数据文件夹
model-sound = 可用
model-missing = 缺失
model-damaged = 已损坏
models-ready = llk 可以读懂关卡之间的画面。
models-would-add = 有了文字识别模型，llk 就能自己找到“下一关”和“重试”：运行 `llk models --fetch` 即可下载（{ $size } MB）。
models-offer = 有了文字识别模型，llk 就能读懂关卡之间的画面，自己接着玩。现在下载吗（{ $size } MB，来自 { $hub }）？
models-no-home = 没有可以存放模型的主文件夹：请设置 HOME 或 LLK_MODELS
models-not-removed = 无法删除 { $folder } 中的模型
models-not-written = 无法把模型写入 { $folder }：{ $cause }。可以用 LLK_MODELS 另选文件夹

download-failed =
    无法下载 { $url }：{ $cause }
    没有保存任何文件。请再试一次 `llk models --fetch`，或用 LLK_MODELS_HUB 指定镜像，也可以自己把文件放进 `llk models` 显示的文件夹。
download-cut-off = 连接中断，{ $total } MB 只收到 { $received } MB
download-corrupt = 收到的文件不是该模型，SHA-256 不符
download-missing = 服务器上没有这个文件
download-refused = 服务器返回了状态码 { $status }
download-lost = 服务器的重定向没有结果
download-silent = 服务器长时间没有响应
download-bad-address = 这不是有效的网址
download-unreachable = 连不上服务器（{ $cause }）

models-needed = 文字识别模型缺失或已损坏：`llk models` 可查看详情，`llk models --fetch` 可下载
models-fetching = 正在下载文字识别模型，llk 会照常继续玩。
