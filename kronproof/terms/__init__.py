"""The claim language: immutable terms, claims, and text in and out.

SymPy's side is in `kronproof.terms.from_sympy` and `kronproof.terms.to_sympy`, which are
imported only where they are used.
"""

from kronproof.terms.claim import Claim, Point
from kronproof.terms.declaration import Declaration
from kronproof.terms.errors import ClaimError
from kronproof.terms.matrix import has_matrices, shape
from kronproof.terms.operators import ANALYTIC, BINDERS, MATRIX_OPERATORS, RELATIONS, Sort
from kronproof.terms.parse import parse
from kronproof.terms.term import (
    FALSE,
    ONE,
    TRUE,
    ZERO,
    Term,
    apply,
    conjunction,
    disjunction,
    equation,
    family,
    implication,
    is_negated,
    negation,
    number,
    product,
    total,
    variable,
)
from kronproof.terms.walk import (
    conjuncts,
    fresh,
    substitute,
    subterms,
    symbols,
    with_standard_indices,
)

__all__ = [
    "ANALYTIC", "BINDERS", "FALSE", "MATRIX_OPERATORS", "ONE", "RELATIONS", "TRUE", "ZERO",
    "Claim", "ClaimError", "Declaration", "Point", "Sort", "Term",
    "apply", "conjunction", "conjuncts", "disjunction", "equation", "family", "fresh",
    "has_matrices", "implication", "is_negated", "negation", "number", "parse", "product", "shape",
    "substitute", "subterms", "symbols", "total", "variable", "with_standard_indices",
]  # fmt: skip
