"""Data models, estimators, exact error probabilities and classifiers for Kronecker structure."""

from importlib import import_module
from typing import TYPE_CHECKING

from kronproof.numeric.error_probability import (
    log_bhattacharyya_bound,
    log_bhattacharyya_constant,
    log_error_probability,
    measured_diversity,
)
from kronproof.numeric.estimators import (
    kronecker_estimate,
    least_squares_estimate,
    threshold,
    unstructured_estimate,
)
from kronproof.numeric.gaussian import (
    classify,
    log_likelihood,
    sample,
    simulate_error,
    squared_mahalanobis,
)
from kronproof.numeric.joint_coding import joint_codes
from kronproof.numeric.quadratic_form import log_quadratic_form_cdf
from kronproof.numeric.tucker import (
    general_coefficients,
    observe,
    perturbed_dictionary,
    random_dictionary,
    sparse_coefficients,
)

if TYPE_CHECKING:
    from kronproof.numeric.baselines import SubspaceClassifier, polynomial_svm
    from kronproof.numeric.ksld2 import KSLD2
    from kronproof.numeric.low_rank import KroneckerLowRank

# These need scikit-learn, which takes a second to import.
_ON_FIRST_USE = {
    "KSLD2": "ksld2",
    "KroneckerLowRank": "low_rank",
    "SubspaceClassifier": "baselines",
    "polynomial_svm": "baselines",
}

__all__ = [
    "KSLD2",
    "KroneckerLowRank",
    "SubspaceClassifier",
    "classify",
    "general_coefficients",
    "joint_codes",
    "kronecker_estimate",
    "least_squares_estimate",
    "log_bhattacharyya_bound",
    "log_bhattacharyya_constant",
    "log_error_probability",
    "log_likelihood",
    "log_quadratic_form_cdf",
    "measured_diversity",
    "observe",
    "perturbed_dictionary",
    "polynomial_svm",
    "random_dictionary",
    "sample",
    "simulate_error",
    "sparse_coefficients",
    "squared_mahalanobis",
    "threshold",
    "unstructured_estimate",
]


def __getattr__(name: str) -> object:
    if name not in _ON_FIRST_USE:
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
    return getattr(import_module(f"{__name__}.{_ON_FIRST_USE[name]}"), name)


def __dir__() -> list[str]:
    return __all__
