# The page of `--watch`.
