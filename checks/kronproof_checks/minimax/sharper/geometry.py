"""Our sharper bound: the geometry of its class.

It is the paper's construction with every pattern of signs, directions of unit columns, and the
amplitude x[k] = u d_k/(dp) in mode k, where d_k = (m_k − 1)p_k and d is their sum, `freedom`.

G1 and G2 are two patterns, and G3 and G4 each mark one entry, of mode c or c2, with a 1. D1 to D4
are what (78) makes of them. The marked sign of mode c has an axis: D₀, with its factor c replaced
by D3[c], and scaled to unit norm.
"""

from kronproof import chain
from kronproof_checks.minimax.packing import directions
from kronproof_checks.minimax.setting import EACH_MODE, TWO_ROWS, each_mode, paper
from kronproof_checks.minimax.sums import OTHERS, apart, termwise

paper.declare(
    {"D3 D4": "matrix(m[k], p[k], (k, 1, K))", "G3 G4": "matrix(m[k] - 1, p[k], (k, 1, K))"}
)
CASE = directions.CASE | {"u": "18/25", "x": ["9/25"], "side_l c c2": 1}
for n, row in {2: [-1, 1], 3: [1, 0], 4: [0, 1]}.items():
    CASE |= {f"G{n}": [[row]], f"D{n}": [[[0, 0], row]]}
TYPES = {"x": "real[1..K]", "c c2": "integer", "side_l": "real"}
claim = paper.section("theorem1.sharpened", vars=TYPES, case=CASE).claim


def isometric(one: int, other: int) -> str:
    """(84)."""
    return each_mode(f"inner(D{one}[k], D{other}[k]) == inner(G{one}[k], G{other}[k])")


FACTOR = "sqrt(1 - x[k])*D0[k] + sqrt(x[k])*D1[k]"
MARKED, MARKED2 = "If(k == c, D3[k], D0[k]/sqrt(p[k]))", "If(k == c2, D4[k], D0[k]/sqrt(p[k]))"
MEMBER, AXIS, AXIS2 = (f"Kron({x}, (k, 1, K))" for x in (FACTOR, MARKED, MARKED2))
LENGTHS = [each_mode(f"norm(D{n}[k])^2 == p[k]") for n in range(3)]
NORMAL = {n: each_mode(f"inner(D0[k], D{n}[k]) == 0") for n in (1, 2, 3)}
ONE_MEMBER = [*LENGTHS[:2], NORMAL[1]]

AMPLITUDE = "u*(m[k] - 1)*p[k]/(freedom*P)"
claim(".freedom", "freedom > 0", given=[TWO_ROWS])
claim(".amplitudes", f"Sum({AMPLITUDE}, (k, 1, K)) == u/P", given=["freedom > 0"])

# The distance from the reference.
SMALL, KEPT = each_mode("0 <= x[k] <= 1"), "Product(sqrt(1 - x[k]), (k, 1, K))"
SHARES = [SMALL, "Sum(x[k], (k, 1, K)) == u/P", "u <= P"]
RADIUS2 = "2*P*(1 - sqrt(1 - u/P))"
claim(".kept", f"{KEPT} >= sqrt(1 - u/P)", given=SHARES)
REACH2 = chain(f"norm({MEMBER} - Kron(D0[k], (k, 1, K)))^2").eq(f"2*P*(1 - {KEPT})")
claim(".radius", REACH2.le(RADIUS2, uses=[".kept"]), given=[*SHARES, *ONE_MEMBER])

# The axes are orthogonal.
A_MODE, BETWEEN = "1 <= c <= K", f"inner({MARKED}, {MARKED2})"
claim(
    ".orthogonal",
    f"inner({AXIS}, {AXIS2}) == 0",
    given=[A_MODE, NORMAL[3], isometric(3, 4), "c != c2 or inner(G3[c], G4[c]) == 0"],
    uses=[apart(BETWEEN, BETWEEN)],
)

# A member's coordinate on an axis, times the sign that the axis is for.
COORDINATE = "sqrt(u/freedom)*sqrt(1 - u/P)"
OWN, USUAL = "sqrt(x[k])*inner(G1[k], G3[k])", "sqrt(1 - x[k])*sqrt(p[k])"
ALONG, SPECIAL = f"inner({FACTOR}, {MARKED})", f"If(k == c, {OWN}, {USUAL})"
REST = OTHERS.replace("h[k]", USUAL)
BUILT = [A_MODE, SMALL, *ONE_MEMBER, NORMAL[3], isometric(1, 3)]
claim(
    ".coordinate.product",
    chain(f"inner({MEMBER}, {AXIS})")
    .eq(f"Product({SPECIAL}, (k, 1, K))", uses=[termwise(ALONG, "Product ==", SPECIAL, EACH_MODE)])
    .eq(f"sqrt(x[c])*inner(G1[c], G3[c])*({REST})", uses=[apart(SPECIAL, USUAL)]),
    given=BUILT,
)
claim(
    ".coordinate.rest",
    chain(f"sqrt(p[c])*({REST})")
    .ge(f"sqrt(1 - x[c])*sqrt(p[c])*({REST})")
    .eq(f"Product({USUAL}, (k, 1, K))", uses=[apart(USUAL, USUAL)])
    .eq(f"sqrt(P)*{KEPT}")
    .ge("sqrt(P)*sqrt(1 - u/P)", uses=[".kept"]),
    given=[A_MODE, *SHARES],
)
IN_MODE_C = [A_MODE, TWO_ROWS, "freedom > 0", "x[c] == u*(m[c] - 1)*p[c]/(freedom*P)"]
ENTRY = "side_l^2 == 1 and inner(G1[c], G3[c]) == side_l/sqrt(m[c] - 1)"
claim(
    ".coordinate",
    f"side_l*inner({MEMBER}, {AXIS}) >= {COORDINATE}",
    given=[*IN_MODE_C, *SHARES, *BUILT, ENTRY],
    uses=[".coordinate.product", ".coordinate.rest"],
)

# Two patterns that differ in one sign, of mode c.
FLIP2, COSINE = "4*u/freedom", "(1 - x[k] + x[k]*inner(G1[k], G2[k])/p[k])"
NEIGHBOURS = [each_mode("k == c or inner(G1[k], G2[k]) == p[k]")]
NEIGHBOURS += ["inner(G1[c], G2[c]) >= p[c] - 2/(m[c] - 1)"]
claim(
    ".flip",
    chain(f"norm({MEMBER} - {MEMBER.replace('D1', 'D2')})^2")
    .eq(f"2*P - 2*Product(p[k]*{COSINE}, (k, 1, K))")
    .eq(f"2*P - 2*P*Product({COSINE}, (k, 1, K))")
    .eq(f"2*P - 2*P*{COSINE.replace('[k]', '[c]')}", uses=[apart(COSINE, "1")])
    .le(FLIP2),
    given=[*IN_MODE_C, SMALL, *ONE_MEMBER, LENGTHS[2], NORMAL[2], isometric(1, 2), *NEIGHBOURS],
)
