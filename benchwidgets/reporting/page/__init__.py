"""A report's findings as one HTML page. All text goes through helpers that escape it."""
