"""Section V's claim to be a converse: why it does not follow as printed, and a form that holds."""

from kronproof import chain
from kronproof_checks.minimax.converse.estimator import FARTHEST, NEAR_IDENTITY, RADII, A, B
from kronproof_checks.minimax.converse.observations import RADIUS
from kronproof_checks.minimax.converse.oracle import REPAIRED, SHARPENED, SHARPENED_LEADING
from kronproof_checks.minimax.converse.theorem4 import RANGE_51
from kronproof_checks.minimax.crosschecks.coefficients import turn
from kronproof_checks.minimax.setting import beside, ours, paper


def equal(**values: object) -> list[str]:
    return [f"{name} == {value}" for name, value in values.items()]


ours.claim(
    "theorem4.identity.against_repaired",
    f"(p2^2 + p1^2 + p1)/N <= {REPAIRED}",
    note="So the repaired bound never beats answering I.",
)
ours.claim(
    "theorem4.identity.against_sharpened",
    chain(f"{FARTHEST}^2").le("0.032").le(SHARPENED),
    given=[*equal(p1=8, p2=16, s=5), NEAR_IDENTITY, "sigma >= 0.055"],
    note="At p = 8 × 16 and s = 5, our fixed-radius bound beats answering I only at low noise.",
)

# To show that Corollary 1 is tight, (52) must bound the risk over the whole ball.
ours.claim(
    "theorem4.converse",
    " and ".join(RADII),
    given=[*RANGE_51, f"unit_columns{A}", f"unit_columns{B}", f"{RADIUS} < r"],
    note="The paper does not state this. Theorem 4 is for the D that satisfy (50), which would "
    'have to fill the ball of Corollary 1 to show that "our obtained lower bounds are tight in '
    'some cases".',
)
BALL = {"s": 1, "sigma": "0.4", "r": 1, "N": 10**6, "r1": "0.0008", "r2": "0.0008"}
paper.erratum(
    "theorem4.converse",
    "Corollary 1 is about the whole ball, and Theorem 4 about a part of it that (51) shrinks as N "
    "grows, so that the reference I itself meets (52). At such radii the third term of (37) need "
    "not be the least.",
    witness=BALL | {"p1": 2, "p2": 2, "Delta1": turn(2), "Delta2": turn(2)},
    at_scale=BALL | {"p1": 8, "p2": 16, "Delta1": turn(8), "Delta2": 0 * turn(16)},
)

FREEDOM = "(p1*(p1 - 1) + p2*(p2 - 1))"
ours.claim(
    "theorem4.converse.beaten",
    f"{' and '.join(RANGE_51)} and c1 < (1 - t)/(8*log(2)) and {FARTHEST}^2"
    f" < t/4*Min(atoms, r^2/4, sigma^2*atoms/(8*N*s)*(c1*{FREEDOM} - log2(4) - 2))",
    given=equal(p1=128, p2=128, s=1, sigma=0.4, N=10**6, r=1, t=0.5, c1=0.04, r1=0.0065, r2=0.0065),
    note="The two classes really differ: at radii near the largest that (51) allows, answering I "
    "errs by less than the lower bound of Corollary 1.",
)

# A converse that holds. The whole ball of radius r is in the class of the sharpened Theorem 4 …
LABEL = "theorem4.converse.repaired"
ours.claim(
    f"{LABEL}.ball",
    f"p2*norm(Delta1)^2 <= norm(kron({A}, {B}) - I(atoms))^2",
    given=[f"norm{A}^2 == p1", f"norm{B}^2 == p2", f"trace{A} >= 0"],
    note="So r₁ = r/√p₂, and likewise r₂ = r/√p₁. Negating both factors keeps D.",
)
# … and where the noise leads, as the discussion asks, the sharpened bounds differ by a constant.
V = f"({FREEDOM}*atoms*sigma^2/(N*s))"
NOISE_LEADS = "p1 + p2 <= (p1^2 + p2^2)*sigma^2/s"
ours.claim(
    f"{LABEL}.room", "2*atoms*(1 - sqrt(1 - u/atoms)) < r^2", given=["100*u <= atoms", "2*u <= r^2"]
)
ours.claim(
    LABEL,
    chain(SHARPENED_LEADING).le(f"18*{V}").le(f"50*{V}*(1 - {V}/atoms)*exp(-1)"),
    given=["p1 >= 2", "p2 >= 2", NOISE_LEADS, f"100*{V} <= atoms"],
    uses=beside(f"{LABEL}.ball", f"{LABEL}.room", "theorem4.sharpened", "corollary1.sharpened"),
    note="The last term is 50 times the sharpened Corollary 1, at u = V.",
)
ours.claim(
    f"{LABEL}.example",
    f"{NEAR_IDENTITY} and {NOISE_LEADS} and 100*{V} <= atoms and 2*{V} <= r^2"
    f" and {SHARPENED} - {SHARPENED_LEADING} <= {V}/1000",
    given=equal(p1=10**4, p2=10**4, s=1, sigma="1/32", N=10**13, r=4, r1=0.04, r2=0.04),
    note="The conditions can all be met, with a last term that is negligible.",
)
