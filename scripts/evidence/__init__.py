"""What the claims need beyond the figures: limits, other conventions, and refined reruns."""
