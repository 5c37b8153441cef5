"""Panels that show empirical and expected risk."""
