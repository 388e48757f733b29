"""Check the mathematics of theory papers."""
