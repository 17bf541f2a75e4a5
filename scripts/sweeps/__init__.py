"""A grid of parameters: its shards, their gathering, and a default plot."""
