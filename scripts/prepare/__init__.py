"""From models to joints."""
