"""Language, and the growth of predictive information (Bialek)."""
