"""Results for the three companion sources that need no download."""
