# The screens between boards.
