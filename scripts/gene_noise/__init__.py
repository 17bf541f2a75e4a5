"""Intrinsic and extrinsic noise in gene expression (Elowitz and Bois)."""
