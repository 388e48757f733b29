"""A classifier with a Kronecker covariance plus a low-rank part for each class."""

from collections.abc import Iterator, Sequence
from itertools import product
from numbers import Integral
from typing import NamedTuple

import numpy as np
from sklearn.utils import check_scalar

from kronproof.numeric.classifier import SignalClassifier, batches, check_axes
from kronproof.numeric.low_rank_model import class_costs, directions, fit_classes, flip_flop, whiten

Axes = tuple[int, ...]


class Setting(NamedTuple):
    """One choice from each of the classifier's lists."""

    power: float
    shrinkage: float
    own_axes: Axes


class KroneckerLowRank(SignalClassifier):
    """Whiten by a Kronecker covariance, then choose the class whose low-rank model fits best.

    It ignores each signal's scale and sign. `fit` tries every combination of the settings below by
    cross-validation within the training set, and keeps the most accurate.

    Parameters
    ----------
    powers : exponents for the entries' magnitudes. One below 1 evens out uneven gain or lighting.
    shrinkages : how far, from above 0 to 1, each factor moves towards a multiple of I.
    own_axes : sets of a signal's axes along which each class has a factor of its own. The default
        is none, each axis alone, and all: ``[(), (0,), (1,), (0, 1)]`` for matrices.
    cv : the number of folds. They are stratified and involve no randomness.
    shape : the shape of one signal, needed only where `X` holds flat rows.

    Attributes
    ----------
    setting_ : the chosen power, shrinkage and own axes.
    cv_accuracy_ : the accuracy of each setting; empty if there was no choice to make.
    n_parameters_ : the number of stored entries.
    """

    def __init__(
        self,
        *,
        powers: Sequence[float] = (1.0, 0.25),
        shrinkages: Sequence[float] = (0.01, 0.1, 0.5, 0.9),
        own_axes: Sequence[Sequence[int]] | None = None,
        cv: int = 5,
        shape: Sequence[int] | None = None,
    ) -> None:
        self.powers = powers
        self.shrinkages = shrinkages
        self.own_axes = own_axes
        self.cv = cv
        self.shape = shape

    def _fit(self, signals: np.ndarray, labels: np.ndarray) -> None:
        check_axes(signals.shape[1:])
        axes = tuple(range(signals.ndim - 1))
        grid = self._shares("powers"), self._shares("shrinkages"), self._own_axes(axes)
        settings, folds = [Setting(*each) for each in product(*grid)], self._folds(labels)
        scores = {}
        if len(settings) > 1 and folds:
            scores = dict(
                zip(settings, _cross_validate(signals, labels, folds, *grid), strict=True)
            )
        self.cv_accuracy_ = {setting: accuracy for setting, (accuracy, _) in scores.items()}
        self.setting_ = max(scores, key=scores.__getitem__, default=settings[0])

        power, shrinkage, own_axes = self.setting_
        self.whiteners_, white = flip_flop(directions(signals, power), axes, shrinkage)
        self.models_ = fit_classes(white, labels, own_axes, shrinkage)
        layers = [self.whiteners_, *(model.whiteners for model in self.models_)]
        self.n_parameters_ = sum(matrix.size for layer in layers for matrix in layer.values())
        self.n_parameters_ += sum(model.basis.size + 1 for model in self.models_)

    def _costs(self, signals: np.ndarray) -> np.ndarray:
        units = (directions(batch, self.setting_.power) for batch in batches(signals))
        return np.vstack([class_costs(self.models_, whiten(self.whiteners_, u)) for u in units])

    def _shares(self, name: str) -> list[float]:
        values = np.ravel(getattr(self, name))
        if values.size == 0 or not ((values > 0) & (values <= 1)).all():
            raise ValueError(f"{name} must be numbers above 0 and at most 1, not {values}")
        return values.tolist()

    def _own_axes(self, axes: Axes) -> list[Axes]:
        if self.own_axes is None:
            return list(dict.fromkeys([(), *((axis,) for axis in axes), axes]))
        if not self.own_axes or any(np.ndim(s) != 1 or set(s) - set(axes) for s in self.own_axes):
            raise ValueError(f"own_axes must list subsets of {axes}, such as [(), {axes}]")
        return [tuple(each) for each in self.own_axes]

    def _folds(self, labels: np.ndarray) -> list[np.ndarray]:
        """Deal each class's signals to the folds in turn, but never hold out its only one."""
        check_scalar(self.cv, "cv", Integral, min_val=2)
        turns = np.argsort(np.argsort(labels, kind="stable")) % self.cv
        spare = np.bincount(labels)[labels] > 1
        return [spare & (turns == turn) for turn in np.unique(turns[spare])]


def _cross_validate(
    signals: np.ndarray,
    labels: np.ndarray,
    folds: list[np.ndarray],
    powers: list[float],
    shrinkages: list[float],
    own_axes: list[Axes],
) -> Iterator[tuple[float, float]]:
    """For each setting, its accuracy and, to break ties, one that counts a narrow win for less."""
    for power in powers:
        units = directions(signals, power)
        for shrinkage in shrinkages:
            by_fold = [_margins(units, labels, fold, shrinkage, own_axes) for fold in folds]
            for margins in np.hstack(by_fold):
                narrow = np.median(abs(margins)) / 4 or 1
                yield float(np.mean(margins > 0)), float(np.tanh(margins / narrow).mean())


def _margins(
    units: np.ndarray,
    labels: np.ndarray,
    held_out: np.ndarray,
    shrinkage: float,
    own_axes: list[Axes],
) -> np.ndarray:
    """For each set of axes, by how much each held-out signal's class beats the best of the rest."""
    whiteners, seen = flip_flop(units[~held_out], range(units.ndim - 1), shrinkage)
    unseen = whiten(whiteners, units[held_out])
    fits = (fit_classes(seen, labels[~held_out], axes, shrinkage) for axes in own_axes)
    costs = np.array([class_costs(classes, unseen) for classes in fits])
    own = np.equal.outer(labels[held_out], range(labels.max() + 1))
    return np.where(own, np.inf, costs).min(axis=2) - costs[:, own]
