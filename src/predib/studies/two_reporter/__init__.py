"""Noise in gene expression."""
