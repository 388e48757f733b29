"""Sparse Gaussian coefficients: Lemmas 4 and 5, and Theorems 2 and 3."""

import importlib

for _name in (
    "covariance",
    "khatri_rao",
    "random_support",
    "separable_support",
    "lemmas",
    "theorems",
):
    importlib.import_module(f"{__name__}.{_name}")
