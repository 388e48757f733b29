"""The lemmas that the kernel takes on trust. The tests hold each against 100-digit values."""

from kronproof.kernel.lemmas.elementary import BASIC, BOUNDS, ORDER
from kronproof.kernel.lemmas.lemma import Lemma
from kronproof.kernel.lemmas.sums import COUNTING, SERIES, TERMWISE

LEMMAS = {
    lemma.name: lemma
    for table in (*BASIC.values(), *ORDER.values(), *BOUNDS.values(), COUNTING, SERIES, TERMWISE)
    for lemma in table
}

__all__ = ["BASIC", "BOUNDS", "COUNTING", "LEMMAS", "ORDER", "SERIES", "TERMWISE", "Lemma"]
