"""The paper, and what several of its proofs share."""

import re
from collections.abc import Mapping
from itertools import count
from typing import Any

from sympy import Basic, Symbol

from kronproof import Paper
from kronproof.formulas.classification_symbols import joint_rank, k, l, m1, m2, n1, n2, sigma

L = Symbol("L", integer=True, positive=True)  # the number of classes

paper = Paper(
    "classification",
    title="Classification and Representation via Separable Subspaces",
    source="Jindal and Nokleby, arXiv:1705.02556. We read a damaged copy of this arXiv version, "
    "and not the one in IEEE J. Sel. Topics Signal Process. 12 (2018).",
    symbols=[m1, m2, n1, n2, sigma, L],
)
reconstructed = paper.section(provenance="reconstructed")
ours = paper.section(provenance="ours")
paper.declare(joint_rank, k, l)

HEAVY = 30  # seconds for the slowest steps, so that a slow machine proves them too

# Values that show a step's hypotheses to be possible, and a standard normal number for them.
Case = dict[str, Any]
DRAW = "Draw(Normal(0, 1), {})"
_numbers = count(1)


def draws(rows: int, columns: int) -> list[list[str]]:
    """A standard normal matrix, independent of every other that this gives."""
    return [[DRAW.format(next(_numbers)) for _ in range(columns)] for _ in range(rows)]


def coin() -> str:
    """A uniform number, independent of every other draw."""
    return f"Draw(Uniform(0, 1), {next(_numbers)})"


def at(formula: Basic | str, terms: Mapping[str, str]) -> str:
    """The formula as text, with these terms for its symbols and for members such as `a[l]`."""
    return re.sub(r"\w+(\[[kl]\])?", lambda name: terms.get(name[0], name[0]), str(formula))


def shape_of(*sizes: int) -> dict[str, int]:
    """The values of m1, m2, n1 and n2, in that order."""
    return dict(zip(("m1", "m2", "n1", "n2"), sizes, strict=True))


def sizes(shape: dict[str, int]) -> list[str]:
    """The shape, as hypotheses."""
    return [f"{name} == {size}" for name, size in shape.items()]


YALE, EEG = shape_of(32, 32, 13, 17), shape_of(64, 256, 10, 6)  # Section VI-B; 32 × 32 is inferred
