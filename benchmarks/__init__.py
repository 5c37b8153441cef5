"""Measurements, each beside a peer or a known truth. docs/performance.md has the results."""
