"""The analyses of recorded data: one file for each kind of study."""
