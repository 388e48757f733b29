import numpy as np
import pytest
from numpy.testing import assert_allclose

from kronproof.constructions import apply_factors, kron
from kronproof.numeric import joint_codes, joint_coding
from kronproof.numeric.ksld2_steps import best_codes, best_factor, block, improve, objective, train

MU = 0.7


def state(sizes=(5, 4), ranks=(2, 3)):
    rng = np.random.default_rng(0)
    dictionaries = [
        tuple(rng.standard_normal(s) for s in zip(sizes, ranks, strict=True)) for _ in range(3)
    ]
    codes = [rng.standard_normal((9, *ranks)) for _ in range(3)]
    return rng.standard_normal((9, *sizes)), np.arange(9) % 3, dictionaries, codes


def assert_stationary(cost, point):
    """A quadratic is even about its minimum, and about no other point."""
    step = np.random.default_rng(1).standard_normal(point.shape)
    assert cost(point + step) == pytest.approx(cost(point - step), rel=1e-10)
    assert cost(point + step) > cost(point)


def test_the_objective_is_as_documented():
    signals, labels, dictionaries, codes = state()
    total = 0
    for s, (y, i) in enumerate(zip(signals, labels, strict=True)):
        parts = [a @ x[s] @ b.T for (a, b), x in zip(dictionaries, codes, strict=True)]
        total += ((y - sum(parts)) ** 2).sum() + ((y - parts.pop(i)) ** 2).sum()
        total += MU * np.square(parts).sum()
    assert objective(signals, labels, dictionaries, codes, MU) == pytest.approx(total)


def test_each_update_minimises_the_whole_objective():
    signals, labels, dictionaries, codes = state()
    problem, (a, b) = block(signals, labels, dictionaries, codes, MU, 0), dictionaries[0]

    def cost(a, b, x):
        return objective(signals, labels, [(a, b), *dictionaries[1:]], [x, *codes[1:]], MU)

    assert_stationary(lambda x: cost(a, b, x), best_codes(problem, (a, b)))
    assert_stationary(lambda a: cost(a, b, codes[0]), best_factor(problem, (a, b), codes[0], 0))
    assert_stationary(lambda b: cost(a, b, codes[0]), best_factor(problem, (a, b), codes[0], 1))


@pytest.mark.parametrize("shape", [((5,), (2,)), ((5, 4), (2, 3)), ((3, 4, 3), (2, 2, 1))])
def test_the_fused_step_is_the_updates_in_turn(shape):
    signals, labels, dictionaries, codes = state(*shape)
    problem = block(signals, labels, dictionaries, codes, MU, 1)
    factors = [np.linalg.qr(factor).Q for factor in dictionaries[1]]
    fused = apply_factors(*improve(problem, factors))
    for axis in range(len(factors)):
        factors[axis] = best_factor(problem, factors, best_codes(problem, factors), axis)
    assert_allclose(fused, apply_factors(factors, best_codes(problem, factors)), atol=1e-12)


@pytest.mark.parametrize("sweeps", [0, 30])
def test_the_history_is_the_objective_and_never_rises(sweeps):
    signals, labels, _, _ = state()
    dictionaries, codes, history = train(signals, labels, (2, 3), mu=MU, max_iter=sweeps, tol=0)
    assert len(history) == sweeps + 1
    assert history[-1] == pytest.approx(objective(signals, labels, dictionaries, codes, MU))
    assert (np.diff(history) <= 0).all()


@pytest.mark.parametrize(
    ("ranks", "largest_dense", "ridge"),
    [((2, 3), 99, 0.1), ((4, 3), 99, 0.1), ((4, 3), 0, 0.1), ((2, 3), 99, 0), ((4, 3), 99, 0)],
)
def test_every_way_of_joint_coding_is_ridge_regression(ranks, largest_dense, ridge, monkeypatch):
    monkeypatch.setattr(joint_coding, "_LARGEST_DENSE", largest_dense)
    signals, _, dictionaries, _ = state(ranks=ranks)
    signals[0] = 0
    dense = np.hstack([kron(factors) for factors in dictionaries])
    inverse = np.linalg.pinv(np.vstack([dense, np.sqrt(ridge) * np.eye(dense.shape[1])]))
    ours = np.hstack([x.reshape(9, -1) for x in joint_codes(signals, dictionaries, ridge=ridge)])
    assert_allclose(ours, signals.reshape(9, -1) @ inverse[:, :20].T, atol=1e-7)
