"""Section V's claim to be a converse: why it fails as printed, and a form that holds."""

from sympy import And, Eq, Rational

from kronproof import chain, use
from kronproof.formulas import find
from kronproof.formulas.minimax_converse import (
    gaussian_tail,
    near_identity,
    p,
    p1,
    p2,
    r1,
    r2,
    shrinking,
    theorem4,
    theorem4_sharpened,
)
from kronproof.formulas.minimax_symbols import N, c1, r, s, sigma, t
from kronproof.matrices import Identity, kron, norm, trace
from kronproof_checks.minimax.setting import paper

from .model import A, B, Delta1, margin, radii
from .observations import farthest, near, radius

# The statement of Theorem 4 is true, but only because its class shrinks as N grows.
paper.claim(
    "theorem4.identity",
    chain(radius**2)
    .le(farthest**2, uses=[near])
    .le(3 * (r1**2 * p2 + r2**2 * p1 + r1**2 * r2**2))
    .le(3 * (r1**2 * p2 + r2**2 * p1 + r2**2))
    .le((p2**2 + p1**2 + p1) / N)
    .le(theorem4.expression),
    given=[*radii, near_identity, shrinking],
    provenance="ours",
    note="The estimator that ignores the data and answers I meets (52), whatever the signs.",
)

square = {"m": (p1, p2), "p": (p1, p2), "sigma_a": 1}
corollary1 = find("minimax:corollary1").specialise(square)
paper.claim(
    "theorem4.converse",
    corollary1.expression <= farthest**2,
    given=[*corollary1.given, *theorem4.given],
    note="To be achieved on the class of Theorem 4, the lower bound must hold there. So it cannot "
    "exceed the error of the estimator that answers I.",
)
shared = {s: 1, sigma: "0.4", t: "1/2", c1: "0.04"}
paper.erratum(
    "theorem4.converse",
    "Theorem 4 does not show Corollary 1 to be tight. That is about a fixed neighbourhood, "
    "and (51) shrinks the class as N grows, until ignoring the data beats the lower bound.",
    witness=shared | {p1: 8, p2: 16, N: 1000, r: "0.1", r1: 0, r2: 0},
    # These radii are as large as (51) allows.
    at_scale=shared | {p1: 128, p2: 128, N: 10**6, r: 1, r1: "0.0065", r2: "0.0065"},
)

# A converse that holds. The whole ball of radius r is in the class of the sharpened Theorem 4 …
covers = paper.claim(
    "theorem4.converse.repaired.ball",
    p2 * norm(Delta1) ** 2 <= norm(kron(A, B) - Identity(p)) ** 2,
    given=[Eq(norm(A) ** 2, p1), Eq(norm(B) ** 2, p2), trace(A) >= 0],
    note="So r₁ = r/√p₂, and likewise r₂ = r/√p₁. Negating both factors keeps D.",
)
# … and where the noise leads, as the discussion asks, the sharpened bounds differ by a constant.
V = (p1 * (p1 - 1) + p2 * (p2 - 1)) * p * sigma**2 / (N * s)
lower = find("minimax:corollary1.sharpened").specialise(square | {"u": V})
misread = 8 * p**2 * N * gaussian_tail(margin / sigma)
noise_leads = p1 + p2 <= (p1**2 + p2**2) * sigma**2 / s
room = paper.claim(
    "theorem4.converse.repaired.room",
    And(*lower.given),
    given=[p1 >= 2, p2 >= 2, s <= p, p >= 100 * V, r**2 >= 2 * V],
)
paper.claim(
    "theorem4.converse.repaired",
    chain(theorem4_sharpened.expression - misread).le(18 * V).le(50 * lower.expression),
    given=[p1 >= 2, p2 >= 2, noise_leads, p >= 100 * V],
    uses=[
        use(step, logical=False)
        for step in (covers, room, "theorem4.sharpened", "corollary1.sharpened")
    ],
    note="The lower bound is taken at u = V.",
)
example = {p1: 10**4, p2: 10**4, s: 1, sigma: Rational(1, 32), N: 10**13, r: 4}
example |= {r1: Rational(4, 100), r2: Rational(4, 100)}
paper.claim(
    "theorem4.converse.repaired.example",
    near_identity & noise_leads & (p >= 100 * V) & (r**2 >= 2 * V) & (misread <= V / 1000),
    given=[Eq(symbol, value) for symbol, value in example.items()],
    note="The conditions can all be met, with a last term that is negligible.",
)
