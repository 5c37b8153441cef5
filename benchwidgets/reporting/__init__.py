"""The report, and the Workbench, which makes one from a file."""
