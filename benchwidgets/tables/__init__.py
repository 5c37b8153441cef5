"""Read people's tables of predictions."""
