"""The paper, and the quantities that several of its proofs share."""

from kronproof import Paper

paper = Paper("minimax")
