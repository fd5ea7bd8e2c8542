# The text models, and their download.
