"""Codes applied to other dynamics."""
