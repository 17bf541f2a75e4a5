"""The one encoder that serves a whole family of joints best."""

from predib.solvers.compromise.family import compromise

__all__ = ["compromise"]
