"""One file for each figure. They read results and compute no science."""
