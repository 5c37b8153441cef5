"""Panels that show a classifier in the plane of two features."""
