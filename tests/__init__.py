"""Tests. This file keeps another package of the same name from hiding them."""
