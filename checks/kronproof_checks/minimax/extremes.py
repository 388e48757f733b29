"""Ours: the radius of the class, and the least and the greatest distance within it."""

from kronproof import Use, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import D_0, DISTANCE2, each_member, each_pair, named
from kronproof_checks.minimax.setting import ours, paper

# Of any numbers: each extreme, and what it means that `level` bounds them.
EXTREMES = {
    "radius2": ("Max(sizes[l], (l, 1, count))", "<=", each_member("sizes[l] <= level")),
    "closest2": (
        "Min(Min(If(i == j, cap, gaps[i, j]), (j, 1, count)), (i, 1, count))",
        ">=",
        f"cap >= level and {each_pair('i == j or gaps[i, j] >= level')}",
    ),
    "distance2": (
        "Max(Max(gaps[i, j], (j, 1, count)), (i, 1, count))",
        "<=",
        each_pair("gaps[i, j] <= level"),
    ),
}
TYPES = {"sizes": "real[1..count]", "gaps": "real[1..count, 1..count]", "level cap": "real"}
for name, (extreme, relation, bounds) in EXTREMES.items():
    ours.claim(f"86.{name}.bounds", bounds, given=[f"level == {extreme}"], vars=TYPES)
    ours.claim(f"86.{name}.best", f"{extreme} {relation} level", given=[bounds], vars=TYPES)

PRODUCT, UNIT, _ = INSIDE = channel.in_the_ball("Ds[l]", "Fs[l, k]")
REACH2 = f"If({UNIT}, norm(Ds[l] - {D_0})^2, r^2)"
TERMS = {
    "radius2": {"sizes[l]": REACH2},
    "closest2": {"gaps[i, j]": DISTANCE2, "cap": "4*P"},
    "distance2": {"gaps[i, j]": DISTANCE2},
}


def of_the_class(name: str, lemma: str, level: str) -> Use:
    terms = {place: named(term) for place, term in TERMS[name].items()}
    return use(f"86.{name}.{lemma}", terms, count="L", level=level)


def bounded(name: str, level: str) -> list[str | Use]:
    """A bound at every member, or at every pair, is one on the extreme."""
    return ["86.extremes", of_the_class(name, "best", level)]


def written_out(name: str) -> str:
    extreme = EXTREMES[name][0]
    for place, term in TERMS[name].items():
        extreme = extreme.replace(place, term)
    return named(extreme)


paper.definition(
    "87",
    "D_l = ⊗D_(k,l_k).",
    states=named(PRODUCT),
    given=["1 <= l <= L"],
    example={"members[l]": "Kron(factors[l, k], (k, 1, K))"},
)
ours.definition(
    "86.extremes",
    "The radius of the class, and the least and the greatest distance within it.",
    states=" and ".join(f"{name} == {written_out(name)}" for name in EXTREMES),
    example={"L": 1} | {name: written_out(name) for name in EXTREMES},
)
claim, IN_THE_BALL = channel.of_the_class.claim, "radius2 < r^2"
claim(
    "86.reach",
    named(f"{REACH2} < r^2"),
    given=[IN_THE_BALL, "1 <= l <= L"],
    uses=["86.extremes", of_the_class("radius2", "bounds", "radius2")],
)
MEMBER = named(*INSIDE, "unit_columns(Ds[l])")
claim("86.member", MEMBER, given=[IN_THE_BALL, "1 <= l <= L"], uses=["87", "86.reach"])
claim(
    "86.inside",
    named(*channel.INSIDE, channel.UNIT_COLUMNS),
    given=[IN_THE_BALL],
    uses=[use("86.member", for_all=("l", 1, "L"))],
)
claim(
    "86.indexed",
    named(each_pair(f"i == j or {DISTANCE2} >= closest2"), each_pair(f"{DISTANCE2} <= distance2")),
    uses=["86.extremes", *(of_the_class(x, "bounds", x) for x in ("closest2", "distance2"))],
)
