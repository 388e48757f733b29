"""Ours: sums and products are compared term by term."""

from kronproof import Use, use
from kronproof_checks.minimax.setting import each_mode, ours

RANGE = "(k, low, high)"
terms = ours.section(vars={"low high": "integer", "small large": "real[low..high]"})
LABELS = {"Sum ==": "sums.equal", "Sum <=": "sums.smaller", "Product ==": "products.equal"}
for kind, label in LABELS.items():
    total, relation = kind.split()
    terms.claim(
        label,
        f"{total}(small[k], {RANGE}) {relation} {total}(large[k], {RANGE})",
        given=[f"All(small[k] {relation} large[k], {RANGE})"],
    )


def termwise(small: str, kind: str, large: str, limits: tuple[str, int | str, str]) -> Use:
    """Two sums or products over this range are related as their terms are."""
    k, low, high = limits
    return use(LABELS[kind], {f"small[{k}]": small, f"large[{k}]": large}, low=low, high=high)


products = ours.section("products", vars={"c": "integer", "f h": "real[1..K]"})
PRODUCT = "Product(f[k], (k, 1, K))"
products.claim(
    ".size", f"{PRODUCT} <= Product(h[k], (k, 1, K))", given=[each_mode("Abs(f[k]) <= h[k]")]
)
products.claim(".factor", f"{PRODUCT} <= f[c]", given=["1 <= c <= K", each_mode("0 <= f[k] <= 1")])
products.claim(
    ".split",
    f"{PRODUCT} == Product(f[k], (k, 1, c))*Product(f[k], (k, c + 1, K))",
    given=["0 <= c <= K"],
)
OTHERS = "Product(h[k], (k, 1, c - 1))*Product(h[k], (k, c + 1, K))"
products.claim(
    ".apart",
    f"{PRODUCT} == f[c]*{OTHERS}",
    given=["1 <= c <= K", each_mode("k == c or f[k] == h[k]")],
    uses=[
        *(".split", use(".split", {"f[k]": "f[k]"}, K="c", c="c - 1")),
        termwise("f[k]", "Product ==", "h[k]", ("k", 1, "c - 1")),
        termwise("f[k]", "Product ==", "h[k]", ("k", "c + 1", "K")),
    ],
)


def by_size(f: str, h: str, count: str = "K") -> list[Use]:
    """The product of the f's is at most that of the h's, which bound their sizes."""
    return [use("products.size", {"f[k]": f, "h[k]": h}, K=count)]


def apart(f: str, h: str) -> Use:
    """Factor c of the f's is taken out, and the others are the h's."""
    return use("products.apart", {"f[k]": f, "h[k]": h})
