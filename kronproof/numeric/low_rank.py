"""A classifier with a Kronecker covariance plus a low-rank part for each class."""

from collections.abc import Sequence
from itertools import product
from numbers import Integral

import numpy as np
from sklearn.utils import check_scalar

from kronproof.numeric.classifier import SignalClassifier, batches, check_axes
from kronproof.numeric.low_rank_model import directions, fit_groups, group_costs


class KroneckerLowRank(SignalClassifier):
    """Whiten by a Kronecker covariance, then choose the class whose low-rank model fits best.

    It ignores each signal's scale and sign. `fit` tries every combination of the settings below by
    cross-validation within the training set, and keeps the most accurate.

    Parameters
    ----------
    powers : exponents for the entries' magnitudes. One below 1 evens out uneven gain or lighting.
    pooling : whether the classes share one Kronecker covariance.
    shrinkages : how far, from above 0 to 1, each factor of it moves towards a multiple of I.
    cv : the number of folds. They are stratified and involve no randomness.
    shape : the shape of one signal, needed only where `X` holds flat rows.

    Attributes
    ----------
    power_, pooled_, shrinkage_ : the chosen settings.
    cv_accuracy_ : the accuracy of each (power, pooled, shrinkage); empty if there was no choice.
    n_parameters_ : the number of stored entries.
    """

    def __init__(
        self,
        *,
        powers: Sequence[float] = (1.0, 0.25),
        pooling: Sequence[bool] = (True, False),
        shrinkages: Sequence[float] = (0.01, 0.1, 0.5, 0.9),
        cv: int = 5,
        shape: Sequence[int] | None = None,
    ) -> None:
        self.powers = powers
        self.pooling = pooling
        self.shrinkages = shrinkages
        self.cv = cv
        self.shape = shape

    def _fit(self, signals: np.ndarray, labels: np.ndarray) -> None:
        check_axes(signals.shape[1:])
        settings, folds = self._settings(), self._folds(labels)
        scores = {}
        if len(settings) > 1 and folds:
            scores = {each: _cross_validate(signals, labels, folds, *each) for each in settings}
        self.cv_accuracy_ = {setting: accuracy for setting, (accuracy, _) in scores.items()}
        best = max(scores, key=scores.__getitem__, default=settings[0])
        self.power_, self.pooled_, self.shrinkage_ = best
        units = directions(signals, self.power_)
        self.groups_ = fit_groups(units, labels, self.shrinkage_, self.pooled_)
        self.n_parameters_ = sum(group.size for group in self.groups_)

    def _costs(self, signals: np.ndarray) -> np.ndarray:
        units = (directions(batch, self.power_) for batch in batches(signals))
        return np.vstack([group_costs(self.groups_, batch) for batch in units])

    def _settings(self) -> list[tuple[float, bool, float]]:
        powers, pooling, shrinkages = map(np.ravel, (self.powers, self.pooling, self.shrinkages))
        for name, values in (("powers", powers), ("shrinkages", shrinkages)):
            if values.size == 0 or not ((values > 0) & (values <= 1)).all():
                raise ValueError(f"{name} must be numbers above 0 and at most 1, not {values}")
        if pooling.size == 0 or pooling.dtype != bool:
            raise ValueError(f"pooling must hold True, False or both, not {pooling}")
        return list(product(powers.tolist(), pooling.tolist(), shrinkages.tolist()))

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
    power: float,
    pooled: bool,
    shrinkage: float,
) -> tuple[float, float]:
    """The accuracy and, to break ties, a soft accuracy that counts a narrow win for less."""
    units, by_fold = directions(signals, power), []
    for held_out in folds:
        groups = fit_groups(units[~held_out], labels[~held_out], shrinkage, pooled)
        costs = group_costs(groups, units[held_out])
        own = np.equal.outer(labels[held_out], range(costs.shape[1]))
        by_fold.append(np.where(own, np.inf, costs).min(axis=1) - costs[own])
    margins = np.concatenate(by_fold)
    narrow = np.median(abs(margins)) / 4 or 1
    return float(np.mean(margins > 0)), float(np.tanh(margins / narrow).mean())
