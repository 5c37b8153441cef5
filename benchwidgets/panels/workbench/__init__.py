"""The panels of the Workbench."""
