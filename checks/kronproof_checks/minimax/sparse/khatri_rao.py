"""The proof of Lemma 4: a subdictionary on a random support, (111) to (115).

T[k] lists the columns of factor k that the s atoms are made from, repeats included.
"""

import numpy as np

from kronproof import chain
from kronproof_checks.minimax.setting import beside, paper
from kronproof_checks.minimax.sparse import expansion
from kronproof_checks.minimax.sparse.covariance import WRONG_IDENTITY, covariance, gaussian_sum
from kronproof_checks.minimax.sparse.expansion import NONZERO, block, claim, factor, gram_difference

PICKS = "KhatriRao(T[k], (k, 1, K))"  # the columns of the Kronecker product that the support picks


def repeated(body: str) -> str:
    return f"KhatriRao({body}*T[k], (k, 1, K))"


claim("111", f"{block('R[k]')}*{PICKS} == {repeated('R[k]')}")
FIRST, SECOND = repeated(factor()), repeated(factor("E2"))
LAW = gaussian_sum(f"{block(factor())}*{PICKS}", "rows")
claim("112", f"{LAW} == {covariance(FIRST, 's')}", uses=beside("111"))


def term(E: str, index: str = "i") -> str:
    weighted = f"({expansion.WEIGHT}*{repeated(expansion.part(E))})"
    return weighted.replace("bit(i,", f"bit({index},")


def pairs(E: str) -> str:
    others = f"Sum(Sum({term(E)}*{term(E, 'l')}.T, (l, 0, 2^K - 1)), {NONZERO})"
    return f"({others} + Sum(eta0^K*{repeated('R[k]')}*{term(E)}.T, {NONZERO}))"


claim(
    "113",
    chain(f"({covariance(FIRST, 'rows')} - {covariance(SECOND, 'rows')})/sigma_a^2")
    .eq(gram_difference(FIRST, SECOND))
    .eq(gram_difference(*(f"Sum({term(E)}, (i, 0, 2^K - 1))" for E in ("E", "E2"))))
    .eq(f"{pairs('E')} - {pairs('E2')}"),
    uses=beside("112.repaired"),
)

DIAGONAL = "khatri_rao(I(s), I(s))"
claim("114.selection", f"orthonormal({DIAGONAL})")
claim(
    "114",
    chain("spectral_norm(khatri_rao(A1, A2))")
    .eq(f"spectral_norm(kron(A1, A2)*{DIAGONAL})")
    .le(f"spectral_norm(kron(A1, A2))*spectral_norm({DIAGONAL})")
    .eq("spectral_norm(A1)*spectral_norm(A2)", "a", uses=["114.selection"]),
    vars={"A1": "matrix(m_k, s)", "A2": "matrix(M, s)"},
    note="The selection matrix is written out. It has s² rows, where the text says p.",
)
claim("114.amplitude", "sqrt(s*epsilon/r^2) <= 1", given=["epsilon <= r^2/s"])

TYPES = {"A": "matrix(m_k, p_k)", "listed": "matrix(p_k, n)", "B": "matrix(m_k, n)"}
BY_RIP = ["n <= s", "unit_columns(A)", "rip(A, s, 1/2)", "selection(listed)"]
claim("115.reference", "spectral_norm(A*listed) <= sqrt(3/2)", given=BY_RIP, vars=TYPES)
claim(
    "115.directions",
    "spectral_norm(B) <= sqrt(s)*length",
    given=["n <= s", "norm(B)^2 == n*length^2"],
    vars=TYPES,
)

# Errata and repairs.
paper.erratum(
    "112",
    WRONG_IDENTITY,
    kind="typo",
    witness={"K": 2, "m": [2, 2], "used": [1, 1], "s": 1, "eta0": "4/5", "nu0": "3/5"}
    | {"sigma": 1, "sigma_a": 1, "R": [[[1], [0]]] * 2, "E": [[[0], [1]]] * 2, "T": [[[1]]] * 2},
    repair=f"{LAW} == {covariance(FIRST, 'rows')}",
)


def listing(size: int, columns: list[int]) -> dict[str, object]:
    """These columns of the identity."""
    A = np.eye(size, dtype=int)
    return {"m_k p_k": size, "A": A, "listed": A[:, columns], "s n": len(columns)}


paper.erratum(
    "115.reference",
    "RIP bounds a set of different columns, and here they may repeat. The bound holds for the "
    "different ones, and they are enough for (116).",
    witness=listing(2, [0, 0]),
    at_scale=listing(8, [0, 0, 1, 4, 6]),
    given=[*BY_RIP, "orthonormal(listed)"],
)
