"""Experiments: conditions, each with its replicates."""
