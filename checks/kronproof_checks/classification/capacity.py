"""Ours: the exact prelog of the capacity, which closes the gap that Section IV leaves.

It is for n₁ ≤ n₂. Transposing the signal covers the other case.
"""

from kronproof import use
from kronproof.formulas import classification_capacity as formulas
from kronproof_checks.classification import capacity_lower as lower
from kronproof_checks.classification import capacity_upper as upper
from kronproof_checks.classification import lemma1
from kronproof_checks.classification.setting import HEAVY, at
from kronproof_checks.classification.textbook import SZAREK

capacity = upper.nets.section(vars=lower.TYPES, case=lower.CASE).section(
    vars={"kappa1 kappa2 upsilon1 upsilon2": "real", "m": "integer"},
    case={"kappa1 kappa2": 2, "upsilon1 upsilon2 m": 1, "rho": "1/4", "label": lemma1.CASE["label"]}
    | {"classes": [[1]] * 8, "decode": "Lambda(1, (y, vector(4)), (c, vector(8)))"},
)

# The scaling (9).
RATIOS = {"m1": "kappa1", "m2": "kappa2", "n1": "upsilon1", "n2": "upsilon2"}
FLOORS = {size: f"floor({ratio}*m)" for size, ratio in RATIOS.items()}
SCALED = [f"{size} == {whole}" for size, whole in FLOORS.items()]
ORDERED = ["0 < upsilon1 <= upsilon2 < kappa2", "upsilon1 < kappa1"]


def scaled(term: str, noise: str = "sigma") -> str:
    return at(at(term, {"prelog_exact": f"({upper.PRELOG})"}), FLOORS | {"sigma": noise})


def has_the_prelog(bound: str) -> str:
    limit = f"Limit({scaled(bound, 't')}, m, oo)/log(1/t^2)"
    return f"Limit({limit}, t, 0, t > 0) == {formulas.exact.expression}"


# The bound on the rate from above, in nats.
ABOVE = f"(-prelog_exact*log(sigma^2) + ({upper.REST} + 2*log(2))/(m1*m2))"
ACHIEVED = f"(1 - Prob(decode({upper.SIGNAL}, classes) != label))*rho*log(2)"
CONVERSE = [*upper.SOURCE, lemma1.count, *lemma1.UNIFORM]
CONVERSE.append(f"markov_chain(vstack(label, classes), {upper.D}, {upper.SIGNAL})")
capacity.claim(
    ".converse",
    f"implies({upper.IS_NET}, {ACHIEVED} <= {ABOVE})",
    given=["sigma <= 1", *CONVERSE],
    uses=[".netted", use("lemma1.finite", drawn=upper.D, signal=upper.SIGNAL)],
)
converse = capacity.section(given=[*SCALED, *CONVERSE])
AT_MOST = upper.by_szarek(converse, ".above", f"{ACHIEVED} <= {scaled(ABOVE)}", ".converse")

# The bound from below.
capacity.claim(".decay", "exp(-t/2) <= 1/n1", given=["t >= n1"])
capacity.claim(
    ".vanishes",
    f"{lower.SMALL} <= 23/n1",
    given=["n1 <= n2", "n1 < m1", "n2 < m2"],
    uses=[use(".decay", t=t) for t in ("m1", "m2", "2*m1*m2")],
)
FEW = f"log(L) <= m1*m2*{scaled(lower.RATE)}"
RIGHT = f"Exists({lower.ERROR} <= {scaled('23/n1')}, check_A, check_B)"
capacity.claim(".few", lower.FEW, given=[*SCALED, FEW])
capacity.claim(
    ".below",
    f"AlmostSurely({lower.DEFINED}) and {RIGHT}",
    given=[*SCALED, *lower.MODEL, FEW],
    uses=[".defined", ".lower", ".few", ".vanishes"],
)

LIMITS = {
    ".limit.above": has_the_prelog(at(ABOVE, SZAREK)),
    ".limit.below": has_the_prelog(lower.RATE),
}
LIMITS[".limit.error"] = f"Limit({scaled('23/n1')}, m, oo) == 0"
for label, limit in LIMITS.items():
    capacity.claim(label, limit, given=ORDERED)
converse.claim(
    capacity.label,
    " and ".join([*LIMITS.values(), f"implies({FEW}, {RIGHT})", AT_MOST]),
    given=[*ORDERED, *(fact for fact in lower.MODEL if fact not in CONVERSE)],
    uses=[".above", ".below", *LIMITS],
    case=lower.noise("2"),
    seconds=HEAVY,
    headline="Exact prelog (ours)",
    note="At each m, no classifier has a small error at a rate above the first bound, and ours has "
    "one below the second. As m → ∞ its error tends to 0, and both bounds have the same prelog.",
)
