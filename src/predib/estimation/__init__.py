"""Estimates from finite data, corrected for bias and with 95% intervals."""
