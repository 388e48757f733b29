"""A normal form for real terms. Terms with one form are equal wherever the hypotheses hold."""

from kronproof.kernel.algebra.normal import Normalizer, normalizer
from kronproof.kernel.algebra.polynomial import Exponent, Monomial, Poly, TooLong

__all__ = ["Exponent", "Monomial", "Normalizer", "Poly", "TooLong", "normalizer"]
