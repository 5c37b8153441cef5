"""Widgets on the awkward data that people really have, and a check that they stay legible."""
