"""Ours: each class has parity checks, a normal matrix G with GᵀA = 0.

The span of A has the law of the complement of a normal W's span. So a function f can draw G, from
that span and a uniform `coin`, to stand to it as W stands to the complement.
"""

from kronproof import Use, use
from kronproof_checks.classification.setting import at, coin, draws
from kronproof_checks.classification.textbook import TRANSFERRED, laws, normal

checks = laws.section(
    "theorem3.sharpened.checks",
    vars={"A other": "random matrix(rows, size)", "a": "matrix(rows, size)"}
    | {"b": "matrix(rows, width)", "c": "matrix(width, rows)"},
    case={"rows": 2, "width size v": 1, "A": draws(2, 1), "other": draws(2, 1), "W": draws(2, 1)}
    | {"coin": coin(), "toss": coin(), "U V": [[0, 0]] * 2, "g": "Lambda(1, (b, matrix(2, 1)))"}
    | {"f": "Lambda(Zero(2, 1), (p, matrix(2, 2)), t)"},
)
SAME_LAW = f"ForAll({TRANSFERRED}, h)"
SPANS = {"U": "meet(A, A)", "V": "(I(rows) - meet(W, W))"}
G, OWN, THEIRS = "f(U, coin)", "f(meet(A, A), coin)", "f(meet(other, other), toss)"
STANDARD, IS_NORMAL = normal("W", "rows*width"), normal(OWN, "rows*width")


def at_a_set(h: str) -> Use:
    return use(".set", h=f"Lambda({h}, (p, matrix(rows, rows)), (b, matrix(rows, width)))")


def drawn(A: str, coin: str) -> list[str]:
    return [normal(A, "rows*size", "v"), f"{coin} ~ Uniform(0, 1)", f"independent({A}, {coin})"]


checks.claim(".set", f"implies({SAME_LAW}, {TRANSFERRED})")
MARGINAL = f"Prob(g({G}) > 0) == Prob(g(W) > 0)"
checks.claim(".marginal", f"implies({SAME_LAW}, {MARGINAL})", uses=[at_a_set("g(b)")])
checks.claim(".null", "Prob(norm(G.T*U) > 0) == 0", given=["G.T*U == Zero(width, rows)"])
checks.claim(
    ".across",
    f"implies({SAME_LAW}, AlmostSurely(norm({G}.T*U) == 0))",
    given=["W.T*V == Zero(width, rows)"],
    uses=[at_a_set("norm(b.T*p)"), use(".null", G="W", U="V")],
)
checks.claim(".zero", "norm(c*a) <= norm(c)*norm(a)")
CHECKS = f"{IS_NORMAL} and AlmostSurely({OWN}.T*A == Zero(width, size))"
checks.claim(
    ".drawn",
    f"implies({at(SAME_LAW, SPANS)}, {CHECKS})",
    given=[STANDARD],
    uses=[
        *(use(".marginal", SPANS, for_any=["g"]), use("textbook.law", G=OWN)),
        *(use(".across", SPANS), use(".zero", a="A", c=f"{OWN}.T*meet(A, A)")),
    ],
)
checks.claim(
    checks.label,
    f"Exists({CHECKS}, f)",
    given=["width == rows - size", "v > 0", STANDARD, *drawn("A", "coin")],
    uses=[
        *(use("textbook.uniform", G="A"), use("textbook.uniform", G="W", v=1)),
        use("textbook.complement", U=SPANS["U"], V="meet(W, W)", width="size"),
        *(use("textbook.transfer", SPANS), use(".drawn", for_any=["f"])),
    ],
)

# The same function serves any other class, with its own coin.
alike = checks.section(given=["v > 0", *drawn("A", "coin"), *drawn("other", "toss")])
SET = "Lambda(g(f(meet(a, a), t)), (a, matrix(rows, size)), t)"
product = use("textbook.product", G="A", W="other", h=SET)
alike.claim(".sets", f"Prob(g({THEIRS}) > 0) == Prob(g({OWN}) > 0)", uses=[product])
alike.claim(
    ".alike",
    f"implies({IS_NORMAL}, {normal(THEIRS, 'rows*width')})",
    uses=[use(".sets", for_any=["g"]), use("textbook.law", G=THEIRS, W=OWN)],
)
