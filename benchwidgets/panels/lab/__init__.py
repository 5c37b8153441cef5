"""Panels that show repeated studies."""
