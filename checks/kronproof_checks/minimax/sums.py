"""Ours: two sums are compared term by term."""

from kronproof import Use, use
from kronproof_checks.minimax.setting import paper

LABELS = {"==": "sums.equal", "<=": "sums.smaller"}
TYPES = dict.fromkeys(("low", "high"), "integer")
TYPES |= dict.fromkeys(("small", "large"), "real[low..high]")
for relation, label in LABELS.items():
    paper.claim(
        label,
        f"Sum(small[k], (k, low, high)) {relation} Sum(large[k], (k, low, high))",
        given=[f"All(small[k] {relation} large[k], (k, low, high))"],
        vars=TYPES,
        provenance="ours",
    )


def termwise(small: str, relation: str, large: str, limits: tuple[str, int, str]) -> Use:
    index, low, high = limits
    terms = {f"small[{index}]": small, f"large[{index}]": large}
    return use(LABELS[relation], {"low": low, "high": high, **terms})


paper.claim(
    "products.equal",
    "Product(small[k], (k, low, high)) == Product(large[k], (k, low, high))",
    given=["All(small[k] == large[k], (k, low, high))"],
    vars=TYPES,
    provenance="ours",
)


def factorwise(one: str, other: str, limits: tuple[str, int | str, str]) -> Use:
    index, low, high = limits
    return use(
        "products.equal",
        {"low": low, "high": high, f"small[{index}]": one, f"large[{index}]": other},
    )
