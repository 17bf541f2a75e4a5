"""Allele frequencies in evolving populations."""
