"""The statements of the sources, each with a criterion that decides it."""
