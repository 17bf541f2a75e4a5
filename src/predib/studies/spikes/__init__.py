"""Spike trains and their stimulus."""
