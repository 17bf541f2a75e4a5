"""Evolution: figures 8 to 11, S3 and S4."""
