"""Tests of the formulas on constructed classes. No main result rests on them."""
