"""Panels for scores that are probabilities: their calibration, and decisions made from them."""
