"""Panels that show predicted quantities."""
