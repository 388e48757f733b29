"""The sizes on which the formulas are tested.

Hypothesis draws sizes and a seed, and never entries: it would find the null set on which a claim
about almost every matrix fails.
"""

from collections.abc import Iterator
from itertools import product
from typing import NamedTuple

from hypothesis import strategies as st

from kronproof.formulas.classification_symbols import m1, m2, n1, n2

seeds = st.integers(0, 2**32 - 1)


class Shape(NamedTuple):
    """For each axis: a factor's rows, its columns, and the dimension that two classes share."""

    sizes: tuple[int, ...]
    ranks: tuple[int, ...]
    shared: tuple[int, ...]

    @property
    def values(self) -> dict[object, int]:
        """The paper's four sizes."""
        return dict(zip((m1, m2, n1, n2), self.sizes + self.ranks, strict=True))


def every_shape(largest: int) -> Iterator[Shape]:
    """Each shape with n_i ≤ m_i ≤ `largest`, in general position."""
    axes = [(m, n, max(2 * n - m, 0)) for m in range(1, largest + 1) for n in range(1, m + 1)]
    return (Shape(*zip(*two, strict=True)) for two in product(axes, repeat=2))


@st.composite
def shapes(
    draw: st.DrawFn, largest: int, *, smallest: int = 1, factors: int = 2, planted: bool = False
) -> Shape:
    """Shapes in general position or, if `planted`, with any intersection that they allow."""
    axes = []
    for _ in range(factors):
        m = draw(st.integers(smallest, largest))
        n = draw(st.integers(1, m))
        forced = max(2 * n - m, 0)
        axes.append((m, n, draw(st.integers(forced, n)) if planted else forced))
    return Shape(*zip(*axes, strict=True))
