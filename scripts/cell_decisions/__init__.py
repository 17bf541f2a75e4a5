"""Cell decisions as Bayesian learning (Barua and Hatzikirou)."""
