# What goes wrong with a device, and what `llk doctor` finds.
