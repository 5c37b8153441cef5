"""Panels that show a cross-validation."""
