"""The untrusted part: tactics that propose proofs, and search that proposes witnesses."""

from kronproof.search.decide import decide

__all__ = ["decide"]
