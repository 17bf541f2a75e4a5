"""Solvers of the bottleneck. They know joints, and no model."""
