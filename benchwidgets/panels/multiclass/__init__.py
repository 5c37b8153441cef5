"""Panels that show more than two classes."""
