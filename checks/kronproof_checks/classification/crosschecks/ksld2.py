"""K-SLD2's updates and its coding of a test signal, against dense least squares."""

from collections.abc import Callable

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from kronproof.constructions import gaussian_pair, kron
from kronproof.numeric import ksld2_steps
from kronproof_checks.classification.crosschecks.shapes import Shape, seeds, shapes
from kronproof_checks.classification.setting import paper


def dense_minimum(residual: Callable[[np.ndarray], np.ndarray], start: np.ndarray) -> float:
    """The least squared norm of an affine function, by least squares on its dense matrix."""
    offset = residual(np.zeros_like(start))
    steps = np.eye(start.size).reshape(-1, *start.shape)
    slopes = np.column_stack([residual(step) - offset for step in steps])
    return float(np.sum((offset - slopes @ np.linalg.lstsq(slopes, offset)[0]) ** 2))


@paper.property(
    "ksld2.updates", cases=15, provenance="reconstructed", uses=["ksld2.codes", "ksld2.factor"]
)
@given(shapes(4), st.integers(2, 3), st.sampled_from([0.0, 0.9, 5.0]), seeds)
def each_update_is_the_minimiser(shape: Shape, classes: int, weight: float, seed: int) -> None:
    """Each update of A, B and the codes reaches the minimum that dense least squares finds."""
    rng = np.random.default_rng(seed)
    labels = np.repeat(np.arange(classes), 3)
    signals = rng.normal(size=(len(labels), *shape.sizes))
    dictionaries = [gaussian_pair(shape.sizes, shape.ranks, rng)[0] for _ in range(classes)]
    codes = [rng.normal(size=(len(labels), *shape.ranks)) for _ in range(classes)]

    def residual(A: np.ndarray, B: np.ndarray, cores: np.ndarray) -> np.ndarray:
        """The terms of (50), with these in place of the first class's."""
        blocks = zip([(A, B), *dictionaries[1:]], [cores, *codes[1:]], strict=True)
        parts = [left @ core @ right.T for (left, right), core in blocks]
        own = [(signals - part)[labels == label] for label, part in enumerate(parts)]
        others = [weight**0.5 * part[labels != label] for label, part in enumerate(parts)]
        return np.concatenate([signals - sum(parts), *own, *others], axis=None)

    (A, B), cores = dictionaries[0], codes[0]
    objective = ksld2_steps.objective(signals, labels, dictionaries, codes, weight)
    assert np.isclose(objective, np.sum(residual(A, B, cores) ** 2), rtol=1e-9)

    problem = ksld2_steps.block(signals, labels, dictionaries, codes, weight, 0)
    for function, update in (
        (lambda new: residual(new, B, cores), ksld2_steps.best_factor(problem, (A, B), cores, 0)),
        (lambda new: residual(A, new, cores), ksld2_steps.best_factor(problem, (A, B), cores, 1)),
        (lambda new: residual(A, B, new), ksld2_steps.best_codes(problem, (A, B))),
    ):
        assert np.isclose(np.sum(function(update) ** 2), dense_minimum(function, update), rtol=1e-8)


@paper.property("ksld2.descent", cases=15, provenance="reconstructed", uses=["ksld2.converges"])
@given(shapes(6), seeds)
def objective_never_rises(shape: Shape, seed: int) -> None:
    """The objective of the whole algorithm never rises."""
    labels = np.repeat(np.arange(3), 4)
    signals = np.random.default_rng(seed).normal(size=(len(labels), *shape.sizes))
    history = ksld2_steps.train(signals, labels, shape.ranks, mu=0.9, max_iter=10, tol=0).history
    assert np.diff(history).max() <= 1e-12 * np.sum(signals**2)


@paper.property("ksld2.ambiguous", cases=10, provenance="ours", uses=["ksld2.overcomplete"])
@given(seeds)
def equally_good_codes_disagree(seed: int) -> None:
    """With more codes than entries, each class is the prediction of some exact minimiser."""
    rng = np.random.default_rng(seed)
    bases = [kron(gaussian_pair((4, 4), (2, 3), rng)[0]) for _ in range(6)]
    signal = rng.normal(size=16)
    for wanted, basis in enumerate(bases):
        # This class takes its best fit. The others code the rest, with large codes that cancel.
        own = basis @ np.linalg.lstsq(basis, signal)[0]
        others = bases[:wanted] + bases[wanted + 1 :]
        joint, far = np.hstack(others), rng.normal(0, 1000, 30)
        codes = far + np.linalg.lstsq(joint, signal - own - joint @ far)[0]
        parts = [other @ code for other, code in zip(others, codes.reshape(5, 6), strict=True)]
        parts.insert(wanted, own)
        assert np.allclose(sum(parts), signal)
        assert np.argmin([np.linalg.norm(signal - part) for part in parts]) == wanted
