"""Small plots of what a source states beside what we compute, and of our extensions."""
