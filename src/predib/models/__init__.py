"""Dynamics that give a joint of past and future, one to a file."""
