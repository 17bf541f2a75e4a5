"""Joint distributions of a past and a future."""
