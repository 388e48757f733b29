"""Ours: the exact prelog of the capacity, which closes the gap that Section IV leaves.

It is for n₁ ≤ n₂. Transposing the signal covers the other case.
"""

from functools import partial
from math import log

import numpy as np

from kronproof import use
from kronproof.formulas import classification_capacity as formulas
from kronproof_checks.classification import capacity_lower as lower
from kronproof_checks.classification import capacity_net as net
from kronproof_checks.classification import capacity_upper as upper
from kronproof_checks.classification import lemma1
from kronproof_checks.classification.setting import HEAVY, at, paper

LABEL = "theorem3.sharpened"
RATIOS = {"m1": "kappa1", "m2": "kappa2", "n1": "upsilon1", "n2": "upsilon2"}
TYPES = net.TYPES | lower.TYPES | dict.fromkeys(RATIOS.values(), "real") | {"m": "integer"}
CASE = lemma1.CASE | net.CASE | lower.CASE | {"rho": "1/4", "classes": [[1]] * 8, "m": 1}
CASE |= {"decode": "Lambda(1, (y, vector(4)), (c, vector(8)))", "sigma": 1, "s": "1/4"}
CASE |= {"Y": lower.signal(1), "kappa1": 2, "kappa2": 2, "upsilon1": 1, "upsilon2": 1}
claim = partial(paper.claim, vars=TYPES, case=CASE)

# The two bounds on the rate, in nats.
ABOVE = f"(-prelog_exact*log(sigma^2) + ({upper.REST} + 2*log(2))/(m1*m2))"
BELOW = lower.RATE
MISS = f"Prob(decode({upper.SIGNAL}, classes) != label)"
CONVERSE = [*net.SOURCE, lemma1.count, *lemma1.UNIFORM]
CONVERSE.append(f"markov_chain(vstack(label, classes), {upper.D}, {upper.SIGNAL})")
claim(
    f"{LABEL}.converse",
    f"implies({net.IS_NET}, (1 - {MISS})*rho*log(2) <= {ABOVE})",
    given=CONVERSE,
    uses=[f"{LABEL}.upper", use("lemma1.finite", {"drawn": upper.D, "signal": upper.SIGNAL})],
)

# Their limits, under the scaling (9).
FLOORS = {size: f"floor({ratio}*m)" for size, ratio in RATIOS.items()}
SCALED = [f"{size} == {whole}" for size, whole in FLOORS.items()]
ORDERED = ["0 < upsilon1 <= upsilon2 < kappa2", "upsilon1 < kappa1"]


def scaled(term: str, noise: str = "sigma") -> str:
    return at(at(term, {"prelog_exact": f"({upper.PRELOG})"}), FLOORS | {"sigma": noise})


def has_the_prelog(bound: str) -> str:
    limit = f"Limit({scaled(bound, 't')}, m, oo)/log(1/t^2)"
    return f"Limit({limit}, t, 0, t > 0) == {formulas.exact.expression}"


LIMITS = [has_the_prelog(ABOVE), has_the_prelog(BELOW), f"Limit({scaled('23/n1')}, m, oo) == 0"]
for name, limit in zip(("above", "below", "error"), LIMITS, strict=True):
    claim(f"{LABEL}.limit.{name}", limit, given=ORDERED)
claim(f"{LABEL}.decay", "exp(-t/2) <= 1/n1", given=["t >= n1"])
claim(
    f"{LABEL}.vanishes",
    f"{lower.SMALL} <= 23/n1",
    given=["n1 <= n2", "n1 < m1", "n2 < m2"],
    uses=[use(f"{LABEL}.decay", {"t": t}) for t in ("m1", "m2", "2*m1*m2")],
)
CONDITIONS = [*SCALED, *CONVERSE, *(x for x in lower.MODEL if x not in CONVERSE)]
AT_MOST = f"implies({net.IS_NET}, (1 - {MISS})*rho*log(2) <= {scaled(ABOVE)})"
FEW, RIGHT = f"log(L) <= m1*m2*{scaled(BELOW)}", f"{lower.ERROR} <= {scaled('23/n1')}"
claim(f"{LABEL}.few", f"log(L) <= m1*m2*{BELOW}", given=[*SCALED, FEW], case=CASE | lower.CASE)
claim(f"{LABEL}.above", AT_MOST, given=[*SCALED, *CONVERSE], uses=[f"{LABEL}.converse"])
claim(
    f"{LABEL}.below",
    RIGHT,
    given=[*SCALED, *lower.MODEL, FEW],
    case=CASE | lower.CASE,
    uses=[f"{LABEL}.{name}" for name in ("defined", "lower", "few", "vanishes")],
)
claim(
    LABEL,
    " and ".join([*LIMITS, f"implies({FEW}, {RIGHT})", AT_MOST]),
    given=[*ORDERED, *CONDITIONS],
    uses=[
        *(f"{LABEL}.{name}" for name in ("defined", "above", "below")),
        *(f"{LABEL}.limit.{name}" for name in ("above", "below", "error")),
    ],
    seconds=HEAVY,
    headline="Exact prelog (ours)",
    note="At each m, no classifier has a small error at a rate above the first bound, and ours has "
    "one below the second. As m → ∞ its error tends to 0, and both bounds have the same prelog.",
)


@paper.check(f"{LABEL}.slope")
def exponent_of_passing() -> int:
    """The chance that a wrong class is within t of a signal falls as t^(2m₁m₂·prelog)."""
    shapes, rng = [(2, 2, 1, 1), (2, 4, 1, 3), (3, 2, 1, 1), (3, 3, 2, 2)], np.random.default_rng(0)
    for m1, m2, n1, n2 in shapes:
        signal, slope = np.eye(m1, m2) * (np.arange(m1) < n1)[:, None], 0.0
        for side, complement in ((signal, m1 - n1), (signal.T, m2 - n2)):
            away = np.linalg.qr(rng.normal(size=(40_000, len(side), complement))).Q
            distances = np.linalg.norm(away.mT @ side, axis=(1, 2))
            near, far = np.quantile(distances, [0.005, 0.08])
            slope += log(0.08 / 0.005) / log(far / near)
        ratios = {"kappa1": m1, "kappa2": m2, "upsilon1": n1, "upsilon2": n2}
        assert abs(slope / (2 * m1 * m2 * formulas.exact.at(ratios)) - 1) < 0.1, f"at {ratios}"
    return len(shapes)
