"""Sparse Gaussian coefficients: Lemmas 4 and 5, and Theorems 2 and 3, in the order of the proofs."""

import importlib

for _name in ("covariance", "random_support", "separable_support", "lemmas", "theorems"):
    importlib.import_module(f"{__name__}.{_name}")
