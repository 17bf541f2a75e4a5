"""An extension: the one code that serves a whole family of dynamics best."""
