"""Experiments on simulated data, where the risk that resampling estimates can be seen."""
