"""The public widgets, one to a file."""
