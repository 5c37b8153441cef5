"""Panels that show a two-class state."""
