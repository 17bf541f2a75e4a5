"""What was recorded: typed, checked once, and never changed. Nothing here knows a file."""
