"""Drawing. Nothing here computes science."""
