"""Other tools, put to work on a claim. Each answers "true", "false", or None if it cannot tell."""
