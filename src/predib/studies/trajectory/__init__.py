"""Signals and tracks."""
