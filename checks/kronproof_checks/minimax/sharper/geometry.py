"""Our sharper bound: the geometry of its class.

It is the paper's construction with every pattern of signs, directions of unit columns, and the
amplitude x[k] = u d_k/(dp) in mode k, where d_k = (m_k − 1)p_k and d is their sum, `freedom`.

G1 and G2 are two patterns, and G3 and G4 each mark one entry, of mode c or c2, with a 1. D1 to D4
are what (78) makes of them. The marked sign of mode c has an axis: D₀, with its factor c replaced
by D3[c], and scaled to unit norm.
"""

from typing import Any

from kronproof import Use, chain, use
from kronproof_checks.minimax.packing.directions import SMALLEST
from kronproof_checks.minimax.setting import TWO_ROWS, each_mode, paper

paper.declare(**dict.fromkeys(("D3", "D4"), "matrix(m[k], p[k], (k, 1, K))"))
paper.declare(**dict.fromkeys(("G3", "G4"), "matrix(m[k] - 1, p[k], (k, 1, K))"))
TYPES = dict.fromkeys(("x", "f", "h"), "real[1..K]") | {"c": "integer", "c2": "integer"}
TYPES |= dict.fromkeys(("x_c", "entry_c", "side_l", "rest", "whole", "d", "size"), "real")
CASE = SMALLEST | {"G2": [[[-1, 1]]], "G3": [[[1, 0]]], "G4": [[[0, 1]]]}
CASE |= {f"D{n}": [[[0, 0], *CASE[f"G{n}"][0]]] for n in "234"}
CASE |= {"u": "18/25", "x": ["9/25"], "f": [0], "h": [0], "n": 1, "side_l": 1, "c": 1, "c2": 1}


def claim(name: str, statement: object, **options: Any) -> None:
    paper.claim(f"theorem1.sharpened.{name}", statement, vars=TYPES, case=CASE, **options)


def by(name: str, **values: str) -> Use:
    return use(f"theorem1.sharpened.{name}", values)


AMPLITUDE = "u*(m[k] - 1)*p[k]/(freedom*P)"
claim("freedom", "freedom > 0", given=[TWO_ROWS])
claim("amplitudes", f"Sum({AMPLITUDE}, (k, 1, K)) == u/P", given=["freedom > 0"])
claim("degrees", each_mode("(m[k] - 1)*p[k] <= freedom"), given=[TWO_ROWS])

# Products in which one factor is special.
REST = "Product(h[k], (k, 1, c - 1))*Product(h[k], (k, c + 1, K))"
claim(
    "split",
    "Product(f[k], (k, 1, K)) == Product(f[k], (k, 1, c))*Product(f[k], (k, c + 1, K))",
    given=["0 <= c <= K"],
)
claim(
    "alike",
    "Product(f[k], (k, c, n)) == Product(h[k], (k, c, n))",
    given=["1 <= c and n <= K", "All(f[k] == h[k], (k, c, n))"],
)
claim(
    "apart",
    chain("Product(f[k], (k, 1, K))")
    .eq("Product(f[k], (k, 1, c))*Product(f[k], (k, c + 1, K))", uses=[by("split")])
    .eq(
        "f[c]*Product(f[k], (k, 1, c - 1))*Product(f[k], (k, c + 1, K))",
        uses=[by("split", K="c", c="c - 1", **{"f[k]": "f[k]"})],
    )
    .eq(f"f[c]*{REST}", uses=[by("alike", c="1", n="c - 1"), by("alike", c="c + 1", n="K")]),
    given=["1 <= c <= K", each_mode("k == c or f[k] == h[k]")],
)


def apart(f: str, h: str) -> Use:
    return by("apart", **{"f[k]": f, "h[k]": h})


SPECIAL = "If(k == c, f[k], h[k])"
claim(
    "special",
    f"Product({SPECIAL}, (k, 1, K)) == f[c]*{REST}",
    given=["1 <= c <= K"],
    uses=[apart(SPECIAL, "h[k]")],
)
claim(
    "own",
    f"Product(h[k], (k, 1, K)) == h[c]*{REST}",
    given=["1 <= c <= K"],
    uses=[apart("h[k]", "h[k]")],
)


def factor(D: str = "D1") -> str:
    return f"sqrt(1 - x[k])*D0[k] + sqrt(x[k])*{D}[k]"


def member(D: str = "D1") -> str:
    return f"Kron({factor(D)}, (k, 1, K))"


def axis(c: str = "c", D: str = "D3") -> str:
    return f"Kron(If(k == {c}, {D}[k], D0[k]/sqrt(p[k])), (k, 1, K))"


def orthogonal(D: str) -> str:
    return each_mode(f"inner(D0[k], {D}[k]) == 0")


def isometric(one: int, other: int) -> str:
    """(84)."""
    return each_mode(f"inner(D{one}[k], D{other}[k]) == inner(G{one}[k], G{other}[k])")


SMALL = each_mode("0 <= x[k] <= 1")
SHARES = [SMALL, "Sum(x[k], (k, 1, K)) == u/P", "u <= P"]
LENGTHS = [each_mode(f"norm(D{n}[k])^2 == p[k]") for n in range(3)]
ONE_MEMBER = [*LENGTHS[:2], orthogonal("D1")]
KEPT = "Product(sqrt(1 - x[k]), (k, 1, K))"

claim("unit_weights", each_mode("sqrt(1 - x[k])^2 + sqrt(x[k])^2*1 == 1"), given=[SMALL])

# The distance from the reference.
claim(
    "product",
    chain(f"{KEPT}^2").eq("Product(1 - x[k], (k, 1, K))").ge("1 - Sum(x[k], (k, 1, K))"),
    given=[SMALL],
)
claim("kept", f"{KEPT} >= sqrt(1 - u/P)", given=SHARES, uses=[by("product")])
REACH2 = f"norm({member()} - Kron(D0[k], (k, 1, K)))^2"
claim(
    "radius",
    chain(REACH2).eq(f"2*P*(1 - {KEPT})").le("2*P*(1 - sqrt(1 - u/P))", uses=[by("kept")]),
    given=[*SHARES, *ONE_MEMBER],
)

# The axes are orthonormal.
MARKS = ["1 <= c <= K", "inner(G3[c], G3[c]) == 1"]
OTHER_SIGN = "c != c2 or inner(G3[c], G4[c]) == 0"
claim("unit", f"norm({axis()})^2 == 1", given=[LENGTHS[0], isometric(3, 3), *MARKS])
BETWEEN = "inner(If(k == c, D3[k], D0[k]/sqrt(p[k])), If(k == c2, D4[k], D0[k]/sqrt(p[k])))"
TWO_AXES = ["1 <= c <= K", orthogonal("D3"), isometric(3, 4), OTHER_SIGN]
claim(
    "vanishing",
    "Product(f[k], (k, 1, K)) == 0",
    given=["1 <= c <= K", "f[c] == 0"],
    uses=[by("own", **{"h[k]": "f[k]"})],
)
claim(
    "orthogonal",
    chain(f"inner({axis()}, {axis('c2', 'D4')})")
    .eq(f"Product({BETWEEN}, (k, 1, K))")
    .eq(0, uses=[by("vanishing", **{"f[k]": BETWEEN})]),
    given=TWO_AXES,
)

# A member's coordinate on an axis, times the sign that the axis is for.
COORDINATE = f"side_l*inner({member()}, {axis()})"
ENTRY = "side_l^2 == 1 and inner(G1[c], G3[c]) == side_l/sqrt(m[c] - 1)"
OWN, OTHERS = "sqrt(x[k])*inner(G1[k], G3[k])", "sqrt(1 - x[k])*sqrt(p[k])"
ITS_REST = REST.replace("h[k]", OTHERS)
ALONG = "inner(sqrt(1 - x[k])*D0[k] + sqrt(x[k])*D1[k], If(k == c, D3[k], D0[k]/sqrt(p[k])))"
BUILT = [SMALL, *ONE_MEMBER, orthogonal("D3"), isometric(1, 3)]
factors = {"f[k]": ALONG, "h[k]": f"If(k == c, {OWN}, {OTHERS})"}
claim(
    "coordinate.product",
    chain(f"inner({member()}, {axis()})")
    .eq(f"Product({ALONG}, (k, 1, K))")
    .eq(
        f"Product(If(k == c, {OWN}, {OTHERS}), (k, 1, K))",
        uses=[by("alike", c="1", n="K", **factors)],
    )
    .eq(
        f"sqrt(x[c])*inner(G1[c], G3[c])*({ITS_REST})",
        uses=[by("special", **{"f[k]": OWN, "h[k]": OTHERS})],
    ),
    given=["1 <= c <= K", *BUILT],
)
claim(
    "coordinate.rest",
    chain(f"sqrt(p[c])*({ITS_REST})")
    .ge(f"sqrt(1 - x[c])*sqrt(p[c])*({ITS_REST})")
    .eq(f"Product({OTHERS}, (k, 1, K))", uses=[by("own", **{"h[k]": OTHERS})])
    .eq(f"sqrt(P)*{KEPT}")
    .ge("sqrt(P)*sqrt(1 - u/P)", uses=[by("kept")]),
    given=["1 <= c <= K", *SHARES],
)
claim(
    "coordinate.size",
    "side_l*(sqrt(x_c)*entry_c*rest) >= sqrt(u/d)*sqrt(1 - u/size)",
    given=[
        "m_k >= 2 and d > 0 and size >= u",
        "side_l^2 == 1 and entry_c == side_l/sqrt(m_k - 1)",
        "x_c == u*(m_k - 1)*p_k/(d*size)",
        "sqrt(p_k)*rest >= sqrt(size)*sqrt(1 - u/size)",
    ],
)
IN_MODE_C = ["1 <= c <= K", TWO_ROWS, "freedom > 0", "x[c] == u*(m[c] - 1)*p[c]/(freedom*P)"]
sizes = {"m_k": "m[c]", "p_k": "p[c]", "x_c": "x[c]", "d": "freedom", "size": "P"}
claim(
    "coordinate",
    f"{COORDINATE} >= sqrt(u/freedom)*sqrt(1 - u/P)",
    given=[*IN_MODE_C, *SHARES, *ONE_MEMBER, orthogonal("D3"), isometric(1, 3), ENTRY],
    uses=[
        *(by("coordinate.product"), by("coordinate.rest")),
        by("coordinate.size", **sizes, entry_c="inner(G1[c], G3[c])", rest=ITS_REST),
    ],
)

# Two patterns that differ in one sign, of mode c.
FLIP2 = f"norm({member()} - {member('D2')})^2"
NEIGHBOURS = [
    each_mode("k == c or inner(G1[k], G2[k]) == p[k]"),
    "inner(G1[c], G2[c]) >= p[c] - 2/(m[c] - 1)",
]
COSINE = "(1 - x[k] + x[k]*inner(G1[k], G2[k])/p[k])"
claim(
    "only",
    "Product(f[k], (k, 1, K)) == f[c]",
    given=["1 <= c <= K", each_mode("k == c or f[k] == 1")],
    uses=[apart("f[k]", "1")],
)
claim(
    "flip",
    chain(FLIP2)
    .eq(f"2*P - 2*Product(p[k]*{COSINE}, (k, 1, K))")
    .eq(f"2*P - 2*P*Product({COSINE}, (k, 1, K))")
    .eq(
        f"2*P - 2*P*{COSINE.replace('[k]', '[c]')}",
        uses=[by("only", **{"f[k]": COSINE})],
    )
    .le("4*u/freedom"),
    given=[
        *IN_MODE_C,
        SMALL,
        *ONE_MEMBER,
        LENGTHS[2],
        orthogonal("D2"),
        isometric(1, 2),
        *NEIGHBOURS,
    ],
)
