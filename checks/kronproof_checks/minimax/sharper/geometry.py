"""Our sharper bound: the geometry of its class.

It is the paper's construction with every pattern of signs, and with the amplitude
x_k = u d_k/(dp) in mode k, where d_k = (m_k − 1)p_k and d is their sum. Each of the d signs has a
direction: D₀, with one factor replaced by a matrix B that moves one entry. Permuting factors
changes no inner product, (101), so the mode in question is written first.
"""

import numpy as np
from hypothesis import given
from sympy import And, Eq, IndexedBase, Product, Sum, sqrt, symbols

from kronproof import All, chain, use
from kronproof.formulas.minimax_sharper import room, u
from kronproof.formulas.minimax_symbols import K, freedom, k, m, p
from kronproof.matrices import Kron, inner, kron, matrix, norm, orthonormal, vector
from kronproof_checks.minimax.directions import D0, D1, modes
from kronproof_checks.minimax.setting import P, m_k, p_k, paper
from kronproof_checks.minimax.sharper.cases import SignCase, sign_cases
from kronproof_checks.minimax.sparse.cases import ROUNDING, squared

LABEL = "theorem1.sharpened"

amplitude = u * (m[k] - 1) * p[k] / (freedom * P)
shares = paper.claim(f"{LABEL}.amplitudes", Eq(Sum(amplitude, modes), u / P), given=[freedom > 0])

x = IndexedBase("x", shape=(K,), nonnegative=True)
small = All(x[k] <= 1, modes)
kept = Product(sqrt(1 - x[k]), modes)
weierstrass = paper.claim(
    f"{LABEL}.product",
    chain(kept**2).eq(Product(1 - x[k], modes)).ge(1 - Sum(x[k], modes)),
    given=[small],
)

member, reference = Kron(sqrt(1 - x[k]) * D0[k] + sqrt(x[k]) * D1[k], modes), Kron(D0[k], modes)
as_constructed = [
    small,
    *(All(Eq(norm(D[k]) ** 2, p[k]), modes) for D in (D0, D1)),
    All(Eq(inner(D0[k], D1[k]), 0), modes),
]
length = paper.claim(
    f"{LABEL}.length",
    Eq(norm(member) ** 2, P),
    given=as_constructed,
    uses=[use("83", logical=False)],
)
overlap = paper.claim(
    f"{LABEL}.overlap", Eq(inner(member, reference), P * kept), given=as_constructed
)
radius = paper.claim(
    f"{LABEL}.radius",
    chain(norm(member - reference) ** 2)
    .eq(2 * P * (1 - kept), uses=[length, overlap])
    .le(2 * P * (1 - sqrt(1 - u / P)), uses=[weierstrass]),
    given=[*as_constructed, Eq(Sum(x[k], modes), u / P), u <= P],
)

# One mode, and the product W of the others, which has q = p/p_k columns and the reference W0.
other_rows, q, d = symbols("other_rows q d", integer=True, positive=True)
x_k = symbols("x_k", nonnegative=True)
w, sign = symbols("w sign", real=True)
A0, A1, B, B2 = (matrix(name, m_k, p_k) for name in ("A0", "A1", "B", "B2"))
W, W0, W2 = (matrix(name, other_rows, q) for name in ("W", "W0", "W2"))
entry = sign / sqrt(m_k - 1)
factor = sqrt(1 - x_k) * A0 + sqrt(x_k) * A1
one_sign = [
    m_k >= 2,
    Eq(x_k, u * (m_k - 1) * p_k / (d * p_k * q)),
    x_k <= 1,
    Eq(sign**2, 1),
    Eq(norm(B) ** 2, 1),
]

coordinate = paper.claim(
    f"{LABEL}.coordinate",
    Eq(inner(kron(factor, W), kron(B, W0)) ** 2, u / d * w**2 * norm(kron(B, W0)) ** 2),
    given=[
        *one_sign,
        Eq(inner(A0, B), 0),
        Eq(inner(A1, B), entry),
        Eq(norm(W0) ** 2, q),
        Eq(inner(W, W0), q * w),
    ],
    note="w is the product of the other modes' √(1 − x_k), so that w² is at least 1 − u/p.",
)
flip = paper.claim(
    f"{LABEL}.flip",
    Eq(norm(kron(factor, W) - kron(factor - 2 * sqrt(x_k) * entry * B, W)) ** 2, 4 * u / d),
    given=[*one_sign, Eq(norm(W) ** 2, q)],
)
orthogonal = paper.claim(
    f"{LABEL}.orthogonal",
    Eq(inner(kron(B, W0), kron(B2, W2)), 0),
    given=[Eq(inner(B, B2), 0)],
    note="B2 moves another entry of this mode, or is its reference if the sign is another mode's.",
)
Q, error = matrix("Q", other_rows, d), vector("error_vector", other_rows)
bessel = paper.claim(
    f"{LABEL}.bessel", norm(Q.T * error) ** 2 <= norm(error) ** 2, given=[orthonormal(Q)]
)

reach2 = paper.opaque(
    "reach2", "the largest ‖D − D₀‖² over the patterns of signs", nonnegative=True
)
coordinate2 = paper.opaque(
    "coordinate2", "the least squared coordinate of a member", nonnegative=True
)
flip2 = paper.opaque("flip2", "the largest ‖D − D′‖² for one flipped sign", nonnegative=True)


@paper.property(
    f"{LABEL}.class",
    "The directions are orthonormal, and the class has this radius, these coordinates and flips.",
    states=And(
        reach2 <= 2 * P * (1 - sqrt(1 - u / P)),
        coordinate2 >= u / freedom * (1 - u / P),
        Eq(flip2, 4 * u / freedom),
    ),
    given=room[:2],
    uses=[shares, weierstrass, radius, overlap, coordinate, flip, orthogonal],
    cases=15,
)
@given(sign_cases())
def geometry(case: SignCase) -> None:
    directions, signs, share = case.directions(), case.signs, case.u / case.atoms
    dictionary, each = case.dictionary(signs), case.u / len(signs)
    coordinates = directions @ dictionary.ravel()
    assert np.allclose(directions @ directions.T, np.eye(len(signs)))
    assert np.allclose(np.linalg.norm(dictionary, axis=0), 1)
    assert (
        squared(dictionary - case.reference) <= 2 * case.atoms * (1 - (1 - share) ** 0.5) + ROUNDING
    )
    assert (coordinates * signs >= (each * (1 - share)) ** 0.5 - ROUNDING).all()
    assert np.allclose([squared(dictionary - other) for other in case.neighbours()], 4 * each)
