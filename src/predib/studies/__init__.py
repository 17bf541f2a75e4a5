"""Analyses of recordings. Each kind has a folder: its options, its analysis and its figure."""
