"""Exercises away from the notebook: on paper, and in Moodle."""
