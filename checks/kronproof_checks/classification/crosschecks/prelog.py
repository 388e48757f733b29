"""The prelogs of the capacity, against a Jacobian's rank and a simulation."""

from math import log, prod

import numpy as np
from hypothesis import given

from kronproof import constructions
from kronproof.formulas import classification_capacity as formulas
from kronproof_checks.classification.crosschecks.shapes import Shape, seeds, shapes
from kronproof_checks.classification.setting import paper


@paper.property("theorem3.freedom", cases=40, provenance="ours", uses=["47"])
@given(shapes(6), seeds)
def degrees_of_freedom(shape: Shape, seed: int) -> None:
    """The upper prelog is the dimension of all signals A X Bᵀ less that of one class, by the exact
    rank of the Jacobian."""
    (A, B), _ = constructions.generic_pair(shape.sizes, shape.ranks, seed)
    core = np.random.default_rng(seed).integers(-(10**6), 10**6, shape.ranks)
    left, right = (np.eye(size, dtype=int) for size in shape.sizes)
    moves = [(left, B @ core.T), (A, B), (A @ core, right)]
    dimension = constructions.rank(np.hstack([constructions.kron(move) for move in moves]))
    assert dimension - prod(shape.ranks) == formulas.upper.at(shape.values)


@paper.check("theorem3.sharpened.slope")
def exponent_of_passing() -> int:
    """The chance that a wrong class is within t of a signal falls as t^(2m₁m₂·prelog)."""
    shapes, rng = [(2, 2, 1, 1), (2, 4, 1, 3), (3, 2, 1, 1), (3, 3, 2, 2)], np.random.default_rng(0)
    for m1, m2, n1, n2 in shapes:
        signal, slope = np.eye(m1, m2) * (np.arange(m1) < n1)[:, None], 0.0
        for side, complement in ((signal, m1 - n1), (signal.T, m2 - n2)):
            away = np.linalg.qr(rng.normal(size=(40_000, len(side), complement))).Q
            distances = np.linalg.norm(away.mT @ side, axis=(1, 2))
            near, far = np.quantile(distances, [0.005, 0.08])
            slope += log(0.08 / 0.005) / log(far / near)
        ratios = {"kappa1": m1, "kappa2": m2, "upsilon1": n1, "upsilon2": n2}
        assert abs(slope / (2 * m1 * m2 * formulas.exact.at(ratios)) - 1) < 0.1, f"at {ratios}"
    return len(shapes)
