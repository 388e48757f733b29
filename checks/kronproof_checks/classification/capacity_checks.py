"""Ours: each class has parity checks, a normal matrix G with GᵀA = 0.

The span of A has the law of the complement of a normal W's span. So G can be drawn, from that span
and a uniform `coin`, to stand to it as W stands to the complement.
"""

from functools import partial

from kronproof import Use, use
from kronproof_checks.classification.setting import at, draws, paper
from kronproof_checks.classification.textbook import LAWFUL, TRANSFERRED, normal

LABEL = "theorem3.sharpened.checks"
TYPES = LAWFUL | {"A": "random matrix(rows, size)", "a": "matrix(rows, size)"}
TYPES |= {"b": "matrix(rows, width)", "c": "matrix(width, rows)"}
CASE = {"rows": 2, "width": 1, "size": 1, "v": 1, "A": draws(2, 1), "W": draws(2, 1)}
CASE |= {"coin": "Draw(Uniform(0, 1), 999)"} | dict.fromkeys("UV", [[0, 0]] * 2)
CASE["f"] = "Lambda(Zero(2, 1), (p, matrix(2, 2)), t)"
claim = partial(paper.claim, vars=TYPES, case=CASE)
SAME_LAW = f"ForAll({TRANSFERRED}, h)"
SPANS = {"U": "meet(A, A)", "V": "(I(rows) - meet(W, W))"}
G, STANDARD = "f(U, coin)", normal("W", "rows*width")


def at_a_set(h: str) -> Use:
    return use(
        f"{LABEL}.set", {"h": f"Lambda({h}, (p, matrix(rows, rows)), (b, matrix(rows, width)))"}
    )


claim(f"{LABEL}.set", f"implies({SAME_LAW}, {TRANSFERRED})")
claim(
    f"{LABEL}.marginal",
    f"implies({SAME_LAW}, Prob(g({G}) > 0) == Prob(g(W) > 0))",
    uses=[at_a_set("g(b)")],
)
claim(
    f"{LABEL}.normal",
    f"implies({SAME_LAW}, {normal(G, 'rows*width')})",
    given=[STANDARD],
    uses=[use(f"{LABEL}.marginal", for_any=["g"]), use("textbook.law", {"G": G})],
)
claim(
    f"{LABEL}.across",
    f"implies({SAME_LAW}, AlmostSurely(norm({G}.T*U) == 0))",
    given=["W.T*V == Zero(width, rows)"],
    uses=[at_a_set("norm(b.T*p)"), use(f"{LABEL}.null", {"G": "W", "U": "V"})],
)
claim(
    f"{LABEL}.span",
    "b.T*a == Zero(width, size)",
    given=["norm(b.T*meet(a, a)) == 0"],
    uses=[use(f"{LABEL}.zero", {"c": "b.T*meet(a, a)"})],
)
claim(f"{LABEL}.zero", "norm(c*a) <= norm(c)*norm(a)")
claim(f"{LABEL}.null", "Prob(norm(G.T*U) > 0) == 0", given=["G.T*U == Zero(width, rows)"])
OWN = at(G, SPANS)
CHECKS = f"{normal(OWN, 'rows*width')} and AlmostSurely({OWN}.T*A == Zero(width, size))"
claim(
    f"{LABEL}.drawn",
    f"implies({at(SAME_LAW, SPANS)}, {CHECKS})",
    given=[STANDARD],
    uses=[
        *(use(f"{LABEL}.normal", SPANS), use(f"{LABEL}.across", SPANS)),
        use(f"{LABEL}.span", {"a": "A", "b": OWN}),
    ],
)
DRAWN = ["width == rows - size", "v > 0", normal("A", "rows*size", "v"), STANDARD]
claim(
    f"{LABEL}.spans",
    at("TV(U, V) == 0", SPANS),
    given=DRAWN,
    uses=[
        *(use("textbook.uniform", {"G": "A"}), use("textbook.uniform", {"G": "W", "v": 1})),
        use("textbook.complement", {"U": SPANS["U"], "V": "meet(W, W)", "width": "size"}),
    ],
)
claim(
    LABEL,
    f"Exists({CHECKS}, f)",
    given=[*DRAWN, "coin ~ Uniform(0, 1)", "independent(A, coin)"],
    uses=[f"{LABEL}.spans", use("textbook.transfer", SPANS), use(f"{LABEL}.drawn", for_any=["f"])],
)
