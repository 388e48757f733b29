import pickle

import numpy as np
import pytest
from numpy.testing import assert_allclose
from sklearn.base import clone
from sklearn.datasets import load_digits
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler
from sklearn.utils.estimator_checks import parametrize_with_checks

from kronproof.constructions import gaussian_pair, kron
from kronproof.numeric import KSLD2, KroneckerLowRank, SubspaceClassifier, polynomial_svm, sample
from kronproof.numeric.low_rank_model import directions

MODELS = [KSLD2(), KroneckerLowRank(shrinkages=(0.1, 0.9), cv=2), SubspaceClassifier()]
every_model = pytest.mark.parametrize("model", MODELS, ids=lambda model: type(model).__name__)


def two_classes(sizes=(8, 7), ranks=(2, 3), count=20):
    pair = gaussian_pair(sizes, ranks, 0)
    signals = np.concatenate([sample(factors, 0.01, count, k) for k, factors in enumerate(pair)])
    return signals, np.repeat(["left", "right"], count)


@parametrize_with_checks(MODELS)
def test_scikit_learns_own_checks(estimator, check):
    check(estimator)


@every_model
@pytest.mark.parametrize("shape", [((8, 7), (2, 3)), ((5, 4, 4), (2, 2, 1))])
def test_gaussian_classes_are_learnt_and_pickled(model, shape):
    X, y = two_classes(*shape)
    fitted = pickle.loads(pickle.dumps(clone(model).fit(X[::2], y[::2])))
    assert fitted.score(X[1::2], y[1::2]) == 1


@every_model
def test_flat_rows_lists_and_pixels_give_the_same_scores(model):
    X, y = two_classes()
    X = np.clip(40 * X + 128, 0, 255).astype(np.uint8)
    expected = clone(model).fit(X.astype(float), y).decision_function(X.astype(float))
    flat = clone(model).set_params(shape=(8, 7)).fit(X.reshape(40, -1), y)
    assert_allclose(flat.decision_function(X.tolist()), expected)
    assert_allclose(clone(model).fit(X, y).decision_function(X.reshape(40, -1)), expected)


@every_model
@pytest.mark.parametrize("scale", [1e-30, 1e30])
def test_units_do_not_matter(model, scale):
    X, y = two_classes()
    assert clone(model).fit(scale * X[::2], y[::2]).score(scale * X[1::2], y[1::2]) == 1


@every_model
def test_black_signals_and_lone_examples_are_tolerated(model):
    X, y = two_classes()
    X[:2], y = 0, np.array(["black", *y[1:-1], "lone"])
    fitted = clone(model).fit(X, y)
    assert np.isfinite(fitted.decision_function(X)).all()
    assert fitted.score(X[2:-1], y[2:-1]) > 0.9


def test_grid_search_over_a_pipeline():
    X, y = two_classes()
    pipeline = make_pipeline(MaxAbsScaler(), KSLD2(shape=(8, 7)))
    search = GridSearchCV(pipeline, {"ksld2__ranks": [(8, 7), (2, 3)]}, cv=2).fit(
        X.reshape(40, -1), y
    )
    assert search.best_params_ == {"ksld2__ranks": (2, 3)}


def test_reconstruction_is_the_projection_on_the_predicted_class():
    X, y = two_classes()
    model = KSLD2((2, 3)).fit(X, y)
    a, b = model.dictionaries_[0]
    assert_allclose(model.reconstruct(X[:3]), a @ a.T @ X[:3] @ b @ b.T)
    misses = np.linalg.norm(X - model.reconstruct(X), axis=(1, 2)) / np.linalg.norm(X, axis=(1, 2))
    assert model.reconstruction_error(X) == pytest.approx(misses.mean())
    assert model.n_parameters_ == 2 * (8 * 2 + 7 * 3)


@pytest.mark.parametrize("own_axes", [(), (1,), (0, 1)])
@pytest.mark.parametrize("count", [4, 30])
def test_low_rank_scores_are_angular_gaussian_likelihoods(own_axes, count):
    X, y = two_classes((4, 3), (2, 2), count)
    model = KroneckerLowRank(powers=[1], shrinkages=[0.2], own_axes=[own_axes]).fit(X, y)
    costs = []
    for label, (own, _, _) in zip(model.classes_, model.models_, strict=True):
        whiten = kron([own.get(k, np.eye(len(w))) @ w for k, w in sorted(model.whiteners_.items())])
        rows = directions(X[y == label].reshape(count, -1) @ whiten.T)
        precision = whiten.T @ np.linalg.inv(rows.T @ rows / count + np.eye(12) / 12) @ whiten
        z = X[0].ravel()
        costs.append(12 * np.log(z @ precision @ z) - np.linalg.slogdet(precision).logabsdet)
    assert model.decision_function(X[:1]) == pytest.approx(costs[0] - costs[1])


def test_cross_validation_finds_the_axis_along_which_classes_differ():
    (a, b), (other, _) = gaussian_pair((8, 30), (7, 30), 0)
    X = np.concatenate([sample((a, b), 1, 6, 0), sample((other, b), 1, 6, 1)])
    model = KroneckerLowRank(own_axes=[(), (1,), (0,)]).fit(X, np.arange(12) // 6)
    assert model.setting_.own_axes == (0,)


@pytest.mark.parametrize("model", [KroneckerLowRank(), polynomial_svm()])
def test_digits(model):
    digits = load_digits()
    train = np.random.default_rng(0).random(len(digits.target)) < 0.08
    model.fit(digits.images[train], digits.target[train])
    assert model.score(digits.images[~train], digits.target[~train]) > 0.9


X, y = two_classes()


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: KSLD2().fit(X * np.nan, y), "NaN"),
        (lambda: KSLD2((9, 2)).fit(X, y), "rank 9 is above the size 8"),
        (lambda: KSLD2((2, 2, 2)).fit(X, y), "need 2 ranks"),
        (lambda: KSLD2((2, 2)).fit(X.reshape(40, -1), y), "give shape"),
        (lambda: KSLD2(shape=(7, 8)).fit(X, y), r"shape is \(7, 8\)"),
        (lambda: KSLD2(mu=np.nan).fit(X, y), "mu must be"),
        (lambda: KSLD2().fit(X[:5], y[:5]), "one class"),
        (lambda: KSLD2().fit(X, y).predict(X.swapaxes(1, 2)), r"fit saw \(8, 7\)"),
        (lambda: KSLD2().fit(X, y).predict(X[0]), "single signal"),
        (lambda: KroneckerLowRank(shrinkages=[0]).fit(X, y), "shrinkages must be"),
        (lambda: KroneckerLowRank(own_axes=(0, 1)).fit(X, y), "must list subsets"),
        (lambda: KroneckerLowRank().fit(np.ones((2, 5000)), [0, 1]), "axis longer than 4096"),
    ],
)
def test_bad_input_is_named(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
