"""Motion with long memory: figures 7 and S2."""
