"""Data models, estimators, exact error probabilities and classifiers for Kronecker structure."""

from kronproof.numeric.estimators import (
    kronecker_estimate,
    least_squares_estimate,
    threshold,
    unstructured_estimate,
)
from kronproof.numeric.tucker import (
    general_coefficients,
    observe,
    perturbed_dictionary,
    random_dictionary,
    sparse_coefficients,
)

__all__ = [
    "general_coefficients",
    "kronecker_estimate",
    "least_squares_estimate",
    "observe",
    "perturbed_dictionary",
    "random_dictionary",
    "sparse_coefficients",
    "threshold",
    "unstructured_estimate",
]
