# What the bot learns, and why it waits or stops.
