"""Small packing classes with their subdictionaries on every support, for Lemmas 4 and 5."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import combinations, product
from math import prod
from typing import Literal

import numpy as np
from hypothesis import strategies as st
from sympy import Expr

from kronproof.constructions.packing import Mode, PackingClass
from kronproof.formulas.minimax_symbols import K, eps, r, s
from kronproof_checks.minimax.cases import seeds
from kronproof_checks.minimax.sparse.expansion import a, ell, nu

ROUNDING = 1e-10


def floats(matrix: np.ndarray) -> np.ndarray:
    return matrix.astype(float)


def squared(matrix: np.ndarray) -> float:
    return float(np.square(matrix).sum())


def random_supports(widths: Sequence[int], size: int) -> list[tuple[int, ...]]:
    """Every support of (23)."""
    return list(combinations(range(prod(widths)), size))


def separable_supports(widths: Sequence[int], sizes: Sequence[int]) -> list[tuple[int, ...]]:
    """Every support of (24)."""
    blocks = product(*(combinations(range(w), size) for w, size in zip(widths, sizes, strict=True)))
    return [
        tuple(np.ravel_multi_index(np.ix_(*block), widths).ravel().tolist()) for block in blocks
    ]


@dataclass(frozen=True)
class SparseCase:
    """A class with two factors in each mode, around a reference with RIP(p_k, ½), at r = 1."""

    built: PackingClass
    amplitude: float  # ε′/r²
    supports: list[tuple[int, ...]]

    def columns(self, support: Sequence[int]) -> tuple[np.ndarray, ...]:
        """The column of each factor that each atom of the support is made from."""
        return np.unravel_index(support, [mode.reference.shape[1] for mode in self.built.modes])

    def pairs(self) -> Iterator[tuple[np.ndarray, np.ndarray]]:
        """D_(l,S) and D_(l′,S), for every support and every two members."""
        members = [floats(self.built.dense(member)) for member in self.built.members]
        for support, (first, second) in product(self.supports, combinations(members, 2)):
            yield first[:, support], second[:, support]

    def largest_spread(self) -> float:
        """The largest ‖Σ_(n,l) − Σ_(n,l′)‖₂/σ_a²."""
        return max(float(np.linalg.norm(F @ F.T - G @ G.T, 2)) for F, G in self.pairs())

    def value(self, expression: Expr) -> float:
        """An expression in K, s, ε′ and r, or a line of (116) or (122), at this case."""
        sizes = {K: len(self.built.modes), s: len(self.supports[0]), eps: self.amplitude, r: 1}
        norms = {a: 1.5**0.5, ell: 1, nu: self.amplitude**0.5}
        return float(expression.subs(sizes | norms).doit())


def _nearly_orthonormal(rows: int, columns: int, rng: np.random.Generator) -> np.ndarray:
    """The columns' inner products are below 1/5, so three of them have RIP with constant ½."""
    return np.eye(rows, columns) + rng.uniform(-0.08, 0.08, (rows, columns))


@st.composite
def sparse_cases(
    draw: st.DrawFn, *, separable: bool, reach: Literal["1", "s_max", "s"]
) -> SparseCase:
    """Cases for Lemma 5 or for Lemma 4, in which ε′/r² goes up to the reciprocal of `reach`."""
    widths = draw(st.sampled_from([(2, 3), (3, 3), (2, 2, 2)]))
    sizes = [draw(st.integers(1, width)) for width in widths]
    supports = (
        separable_supports(widths, sizes)
        if separable
        else random_supports(widths, min(max(sizes), *widths))
    )
    divisor = {"1": 1, "s_max": max(sizes), "s": len(supports[0])}[reach]
    amplitude = draw(st.sampled_from([1, 0.5, 1e-4])) / divisor
    rng, modes = np.random.default_rng(draw(seeds)), []
    for width in widths:
        rows = width + int(rng.integers(2))
        signs = [rng.choice((-1, 1), (rows - 1, width)) for _ in range(2)]
        modes.append(Mode.build(_nearly_orthonormal(rows, width, rng), signs, amplitude=amplitude))
    return SparseCase(PackingClass(tuple(modes)), amplitude, supports)
