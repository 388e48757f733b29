"""The sharper bound against its class: any pattern of signs, and an amplitude for each mode."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from math import prod

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kronproof.constructions import kron
from kronproof.constructions.packing import Mode
from kronproof_checks.minimax.crosschecks.cases import Measured, seeds
from kronproof_checks.minimax.setting import paper
from kronproof_checks.minimax.sharper.geometry import COORDINATE, FLIP2, RADIUS2

ROUNDING = 1e-10


@dataclass(frozen=True)
class SignCase:
    """A random reference with factors of these shapes, and a random pattern of signs."""

    shapes: tuple[tuple[int, int], ...]
    u: float
    seed: int

    @property
    def widths(self) -> list[int]:
        return [columns for _, columns in self.shapes]

    @property
    def atoms(self) -> int:
        return prod(self.widths)

    @property
    def freedoms(self) -> list[int]:
        return [(rows - 1) * columns for rows, columns in self.shapes]

    @cached_property
    def signs(self) -> np.ndarray:
        return np.random.default_rng(self.seed).choice((-1, 1), sum(self.freedoms))

    @cached_property
    def reference(self) -> np.ndarray:
        return kron([mode.reference.astype(float) for mode in self._modes(self.signs)])

    def _modes(self, signs: np.ndarray) -> list[Mode]:
        rng = np.random.default_rng(self.seed)
        blocks = np.split(signs, np.cumsum(self.freedoms)[:-1])
        return [
            Mode.build(
                rng.standard_normal(shape),
                [block.reshape(-1, shape[1])],
                amplitude=self.u * len(block) / (len(signs) * self.atoms),
            )
            for shape, block in zip(self.shapes, blocks, strict=True)
        ]

    def dictionary(self, signs: np.ndarray) -> np.ndarray:
        return kron([mode.factors[0].astype(float) for mode in self._modes(signs)])

    def neighbours(self) -> Iterator[np.ndarray]:
        """The members that differ from this one in one sign."""
        for flip in 1 - 2 * np.eye(len(self.signs), dtype=int):
            yield self.dictionary(self.signs * flip)

    def directions(self) -> np.ndarray:
        """A unit row for each sign: D₀, flattened, with one factor replaced by a single column."""
        modes, rows = self._modes(self.signs), []
        references = [mode.reference.astype(float) for mode in modes]
        for k, (height, width) in enumerate(self.shapes):
            for i, j in np.ndindex(height - 1, width):
                moved = np.outer(modes[k].unitaries[j][:, i + 1].astype(float), np.eye(width)[j])
                direction = kron([*references[:k], moved, *references[k + 1 :]]).ravel()
                rows.append(direction / np.linalg.norm(direction))
        return np.array(rows)


@st.composite
def sign_cases(draw: st.DrawFn) -> SignCase:
    """Orders 2 and 3, with u from nearly 0 up to p."""
    shape = st.tuples(st.integers(2, 3), st.integers(1, 3))
    shapes = tuple(draw(st.lists(shape, min_size=2, max_size=3)))
    share = draw(st.sampled_from([0.5, 1, 1e-3]))
    return SignCase(shapes, share * prod(columns for _, columns in shapes), draw(seeds))


@paper.property(
    "theorem1.sharpened.class",
    states=f"reach2 <= {RADIUS2} and coordinate >= {COORDINATE} and flip2 <= {FLIP2}",
    vars={"reach2 coordinate flip2": "real"},
    given=["u <= P"],
    cases=8,
)
@given(sign_cases())
def geometry(case: SignCase) -> Measured:
    """The axes are orthonormal, and the class has this radius, these coordinates and flips."""
    axes, member = case.directions(), case.dictionary(case.signs)
    assert np.allclose(axes @ axes.T, np.eye(len(axes)))
    assert np.allclose(np.linalg.norm(member, axis=0), 1)
    flips = [np.square(member - other).sum() for other in case.neighbours()]
    assert np.allclose(flips, flips[0])
    return {
        "K": len(case.shapes),
        "m": [x for x, _ in case.shapes],
        "p": case.widths,
        "u": case.u,
        "reach2": np.square(member - case.reference).sum() - ROUNDING,
        "coordinate": (axes @ member.ravel() * case.signs).min() + ROUNDING,
        "flip2": max(flips) - ROUNDING,
    }
