"""Papers and their steps, the workers that check them, and the standing that follows."""
