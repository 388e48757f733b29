"""Ours: any two members, as (69), (71) and (78) build them, meet the hypotheses of the chains."""

from functools import partial

from kronproof import Use, chain, use
from kronproof_checks.minimax.packing import directions as mode
from kronproof_checks.minimax.packing.directions import each_column
from kronproof_checks.minimax.packing.distances import DISTANCE2, TWO_MEMBERS
from kronproof_checks.minimax.setting import each_mode, paper

TYPES = mode.ONE_MODE | {"a": "real", "b": "real", "c": "integer"}
TYPES |= dict.fromkeys(("kept", "moved", "cosine"), "real[1..K]")
TYPES |= dict.fromkeys(("first", "second"), "integer[1..K]")
CASE = mode.SMALLEST | {"a": 1, "b": 0, "c": 1, "kept": [1], "moved": [0], "cosine": [0]}
CASE |= {"first": [1], "second": [2]}
claim = partial(paper.claim, vars=TYPES, case=CASE, provenance="ours")

# One mode.
BUILT = [mode.UNITARY, mode.FIRST_COLUMN, mode.SIGNS, mode.DIRECTION]
COLUMNS = [each_column("norm(column(A, j))^2 == 1"), each_column("norm(column(B, j))^2 == ell")]
claim("82.signs", each_column("norm(column(G, j))^2 == ell"), given=[mode.SIGNS])
claim("82.reference", COLUMNS[0], given=BUILT[:2])
claim(
    "82.columns",
    COLUMNS[1],
    given=[mode.UNITARY, mode.DIRECTION, each_column("norm(column(G, j))^2 == ell")],
)
claim("82.sum", "norm(B)^2 == p_k*ell", given=COLUMNS[1:], uses=[use("84.1", {"B2": "B"})])
by_columns = ["82.signs", "82.reference", "82.columns"]
claim(
    "82.factor",
    "norm(A)^2 == p_k and norm(B)^2 == p_k*ell and inner(A, B) == 0",
    given=BUILT,
    uses=[*by_columns, "82.sum", use("82.sum", {"B": "A", "ell": 1}), "83"],
)
claim(
    "93.columns",
    "unit_columns(a*A + b*B)",
    given=[*COLUMNS, each_column("inner(column(A, j), column(B, j)) == 0"), "a^2 + b^2*ell == 1"],
)
claim(
    "93.factor",
    "unit_columns(a*A + b*B)",
    given=[*BUILT, "a^2 + b^2*ell == 1"],
    uses=[*by_columns, "83.columns", "93.columns"],
)


# All modes.
def everywhere(condition: str) -> str:
    return each_mode(f"All({condition}, (j, 1, p[k]))")


def frame(U: str = "U", D0: str = "D0") -> list[str]:
    """(69)."""
    first = f"column({D0}[k], j) == {U}[k, j]*basis(m[k], 1)"
    return [everywhere(f"orthonormal({U}[k, j])"), everywhere(first)]


def signs(G: str = "G1[k]", ell: str = "ell") -> str:
    """(71), for columns of the squared length `ell`."""
    return everywhere(f"All((m[k] - 1)*{G}[i, j]^2 == {ell}, (i, 1, m[k] - 1))")


def direction(D: str = "D1[k]", G: str = "G1[k]", U: str = "U") -> str:
    """(78)."""
    return everywhere(f"column({D}, j) == {U}[k, j]*vstack(0, column({G}, j))")


def in_each_mode(label: str, *names: str, **more: str) -> list[Use]:
    values = {"A": "D0[k]", "B": "D1[k]", "B2": "D2[k]", "G": "G1[k]", "H": "G2[k]"}
    at = {"m_k": "m[k]", "p_k": "p[k]", "V[j]": "U[k, j]"} | {x: values[x] for x in names} | more
    return [use(label, at, for_all=("k", 1, "K"))]


claim(
    "83.modes",
    each_mode("inner(D0[k], D1[k]) == 0"),
    given=[*frame(), direction()],
    uses=in_each_mode("83", "A", "B", "G"),
)
claim(
    "82.modes",
    f"{each_mode('norm(D0[k])^2 == p[k]')} and {each_mode('norm(D1[k])^2 == p[k]*ell')}",
    given=[*frame(), signs(), direction()],
    uses=in_each_mode("82.factor", "A", "B", "G"),
)
claim(
    "84.modes",
    each_mode("inner(D1[k], D2[k]) == inner(G1[k], G2[k])"),
    given=[frame()[0], direction(), direction("D2[k]", "G2[k]")],
    uses=in_each_mode("84", "B", "B2", "G", "H"),
)
claim(
    "93.modes",
    each_mode("unit_columns(kept[k]*D0[k] + moved[k]*D1[k])"),
    given=[*frame(), signs(), direction(), each_mode("kept[k]^2 + moved[k]^2*ell == 1")],
    uses=in_each_mode("93.factor", "A", "B", "G", a="kept[k]", b="moved[k]"),
)

# The two bounds of (31). The lower one needs only one mode c in which the members differ, so it
# does without the reordering in (102).
claim(
    "31.upper.pair",
    f"{DISTANCE2} <= 4*K*P/r^2*epsilon",
    given=TWO_MEMBERS,
    uses=["103", "103.r", "103.s"],
)
COSINE = "(1 - epsilon/r^2 + epsilon/r^2*inner(D1[k], D2[k])/(p[k]*length2))"
claim(
    "31.lower.cosines",
    f"{DISTANCE2} == 2*P - 2*Product(p[k]*{COSINE}, (k, 1, K))",
    given=TWO_MEMBERS,
)
claim(
    "31.lower.product",
    chain("Product(p[k]*cosine[k], (k, 1, K))")
    .eq("P*Product(cosine[k], (k, 1, K))")
    .le("P*Product(Abs(cosine[k]), (k, 1, K))")
    .le(
        "P*Abs(cosine[c])",
        uses=[use("102.n.repaired.factor", {"K1": "K", "a[k]": "Abs(cosine[k])"})],
    ),
    given=["1 <= c <= K", each_mode("Abs(cosine[k]) <= 1")],
)
claim(
    "31.lower.mode",
    "Abs(1 - a + a*b/(p_k*ell)) <= 1 - a*(1 - t)",
    given=["0 <= a <= 1", "ell > 0", "Abs(b) <= p_k*t*ell"],
)
SHARE = {"a": "epsilon/r^2", "ell": "length2"}
claim("31.lower.sizes", each_mode(f"Abs({COSINE}) <= 1"), given=TWO_MEMBERS)
LOWER, DIFFER = "2*P/r^2*(1 - t)*epsilon", "Max(Abs(first[k] - second[k]), (k, 1, K)) > 0"
claim(
    "31.lower.differ",
    f"{DISTANCE2} >= {LOWER}",
    given=[*TWO_MEMBERS, "1 <= c <= K", "Abs(inner(D1[c], D2[c])) <= p[c]*t*length2"],
    uses=[
        "31.lower.cosines",
        "31.lower.sizes",
        use("31.lower.product", {"cosine[k]": COSINE}),
        use("31.lower.mode", SHARE | {"b": "inner(D1[c], D2[c])", "p_k": "p[c]"}),
    ],
)
paper.claim(
    "31.lower.some",
    "a >= b",
    given=[DIFFER, each_mode("first[k] == second[k] or a >= b")],
    vars=TYPES,
    provenance="ours",
)
claim(
    "31.lower.pair",
    f"{DISTANCE2} >= {LOWER}",
    given=[
        *(*TWO_MEMBERS, DIFFER),
        each_mode("inner(D1[k], D2[k]) == inner(G1[k], G2[k])"),
        each_mode("first[k] == second[k] or Abs(inner(G1[k], G2[k])) < p[k]*t*length2"),
    ],
    uses=[
        use("31.lower.differ", for_all=("c", 1, "K")),
        use("31.lower.some", {"a": DISTANCE2, "b": LOWER}),
    ],
)
