"""Ours: the two sides of a signal's evidence for its own class, at every outcome.

A class has parity checks G and H, with GᵀA = 0 and HᵀB = 0. Its own signal Y = A X Bᵀ + σZ has a
small score ‖GᵀY‖² + ‖HᵀYᵀ‖², and has a volume log det(I + sYYᵀ) that is large.
"""

from functools import partial

from kronproof import chain, use
from kronproof_checks.classification.setting import Case, paper

LABEL = "theorem3.sharpened"
TYPES = dict.fromkeys(("S", "Y", "Z"), "matrix(m1, m2)") | {"s": "real"}
TYPES |= {"A": "matrix(m1, n1)", "W": "matrix(m2, n1)", "G": "matrix(m1, width)"}
TYPES |= dict.fromkeys("PQR", "matrix(m1, m1)") | {"T": "matrix(n1, n1)", "width": "integer"}
CASE: Case = dict.fromkeys(("m1", "m2", "n1", "width", "s", "sigma"), 1)
CASE |= dict.fromkeys("AWPQRTZ", ((1,),)) | dict.fromkeys("SG", ((0,),)) | {"Y": [[2]]}
claim = partial(paper.claim, vars=TYPES, case=CASE)


def volume(Y: str, size: str = "m1", s: str = "s") -> str:
    return f"log(det(I({size}) + {s}*{Y}*{Y}.T))"


claim(
    f"{LABEL}.score",
    "norm(G.T*(S + sigma*Z))^2 <= sigma^2*spectral_norm(G)^2*norm(Z)^2",
    given=["G.T*S == Zero(width, m2)"],
)

# Noise takes little from the volume.
claim(f"{LABEL}.square", "psd(s*Y*Y.T) and det(I(m1) + s*Y*Y.T) > 0", given=["s > 0"])
claim(
    f"{LABEL}.concave",
    "log(det(P + R)) <= log(det(P)) + trace(inverse(P)*R)",
    given=["pd(P)", "psd(R)"],
)
claim(
    f"{LABEL}.shrinks",
    "trace(inverse(I(m1) + Q)*R) <= trace(R)",
    given=["psd(Q)", "psd(R)"],
)
claim(
    f"{LABEL}.perturbed",
    "log(det(I(m1) + P)) <= log(det(I(m1) + Q)) + trace(R)",
    given=["psd(P)", "psd(Q)", "psd(R)", "psd(Q + R - P)"],
    uses=[f"{LABEL}.shrinks", use(f"{LABEL}.concave", {"P": "I(m1) + Q"})],
)
squares = {"S": "(s/2)", "(S + Z)": "s", "Z": "s", "(S + 2*Z)": "(s/2)"}
claim(
    f"{LABEL}.noise",
    f"{volume('S', s='(s/2)')} <= {volume('(S + Z)')} + s*norm(Z)^2",
    given=["s > 0"],
    uses=[
        *(use(f"{LABEL}.square", {"Y": Y, "s": s}) for Y, s in squares.items()),
        use(f"{LABEL}.perturbed", {"P": "(s/2)*S*S.T", "Q": "s*(S + Z)*(S + Z).T", "R": "s*Z*Z.T"}),
    ],
)

# Without noise, the signal is A Wᵀ, where W is B Xᵀ.
claim(f"{LABEL}.product", "det(P*Q) == det(P)*det(Q)")
claim(
    f"{LABEL}.shifted",
    chain("det(I(m1) + P*Q)")
    .eq("det(P)*det(inverse(P) + Q)", uses=[use(f"{LABEL}.product", {"Q": "inverse(P) + Q"})])
    .ge("det(P)*det(Q)"),
    given=["pd(P)", "pd(Q)"],
)
FULL = ["s > 0", "pd(A.T*A)", "pd(W.T*W)"]
claim(f"{LABEL}.definite", "pd(s*T)", given=["s > 0", "pd(T)"])
claim(
    f"{LABEL}.clean",
    chain("det(I(m1) + s*(A*W.T)*(A*W.T).T)")
    .eq(
        "det(I(n1) + (A.T*A)*(s*W.T*W))",
        uses=[use("theorem2.repaired.swap", {"F": "A", "K": "s*W.T*W*A.T"})],
    )
    .ge(
        "det(A.T*A)*det(s*W.T*W)",
        uses=[
            use(f"{LABEL}.definite", {"T": "W.T*W"}),
            use(f"{LABEL}.shifted", {"P": "A.T*A", "Q": "s*W.T*W", "m1": "n1"}),
        ],
    ),
    given=FULL,
)
GRAMS = "log(det(A.T*A)) + log(det(W.T*W))"
claim(
    f"{LABEL}.logs",
    f"det(A.T*A)*det(s*W.T*W) > 0 and log(det(A.T*A)*det(s*W.T*W)) == n1*log(s) + {GRAMS}",
    given=FULL,
)
claim(
    f"{LABEL}.grams",
    f"{volume('(A*W.T)')} >= n1*log(s) + {GRAMS}",
    given=FULL,
    uses=[f"{LABEL}.clean", f"{LABEL}.logs"],
)
claim(
    f"{LABEL}.sides",
    "det(I(m1) + s*Y*Y.T) == det(I(m2) + s*Y.T*Y)",
    uses=[use("theorem2.repaired.swap", {"F": "Y", "K": "s*Y.T"})],
)


def evidence(G: str, Y: str, side: int) -> str:
    """For G of a wrong class, its exponential has the mean 1."""
    return f"((m{side} - n{side})*{volume(Y, f'm{side}')} - s*norm({G}.T*{Y})^2)/2"


def both_sides(G_A: str, G_B: str) -> str:
    return f"{evidence(G_B, 'Y.T', 2)} + {evidence(G_A, 'Y', 1)}"


# The evidence is large unless `LOSS` is, or `SPREAD` is small.
FACTORS = {"A": "matrix(m1, n1)", "B": "matrix(m2, n2)", "X": "matrix(n1, n2)"}
FACTORS |= {"G_A": "matrix(m1, m1 - n1)", "G_B": "matrix(m2, m2 - n2)"}
FACTORS |= dict.fromkeys("YZ", "matrix(m1, m2)")
CASE = {"m1": 2, "m2": 2, "n1": 1, "n2": 1, "sigma": 1, "s": "1/4", "X": [[1]]}
CASE |= dict.fromkeys("AB", ((1,), (0,))) | dict.fromkeys(("G_A", "G_B"), ((0,), (1,)))
CASE |= {"Y": [[1, 0], [0, 0]], "Z": [[0, 0], [0, 0]]}
claim = partial(paper.claim, vars=FACTORS | {"s": "real"}, case=CASE)
SIZES = ["n1 < m1", "n2 < m2", "s > 0", "s*sigma^2*(m1 + m2) == 1"]
SIGNAL = "Y == A*X*B.T + sigma*Z"
CHECKS = ["G_A.T*A == Zero(m1 - n1, n1)", "G_B.T*B == Zero(m2 - n2, n2)"]
CHECKED, NOISE = "(m1 - n1 + m2 - n2)", "s*sigma^2*norm(Z)^2"
LOSS = f"s*(norm(G_A.T*Y)^2 + norm(G_B.T*Y.T)^2) + {CHECKED}*{NOISE}"
SPREAD, ROWS = "(log(det(A.T*A)) + log(det((B*X.T).T*(B*X.T))))", "pd((B*X.T).T*(B*X.T))"
THRESHOLD = f"{CHECKED}*n1*(log(s/2) + log(m2) - 12)/2 - 10*m1*m2"

NUMBERS = dict.fromkeys(("s", "g1", "g2", "y1", "y2", "z"), "real")
paper.claim(
    f"{LABEL}.sizes",
    f"s*(y1 + y2) + {CHECKED}*s*sigma^2*z < 20*m1*m2",
    given=[
        *(*SIZES, "0 <= z < 2*m1*m2"),
        *(f"0 <= g{i} < 9*m{i} and y{i} <= sigma^2*g{i}*z" for i in (1, 2)),
    ],
    vars=NUMBERS,
)
norms = {"g1": "spectral_norm(G_A)^2", "g2": "spectral_norm(G_B)^2", "z": "norm(Z)^2"}
norms |= {"y1": "norm(G_A.T*Y)^2", "y2": "norm(G_B.T*Y.T)^2"}
LOUD = [(norms["g1"], "9*m1"), (norms["g2"], "9*m2"), (norms["z"], "2*m1*m2")]
claim(
    f"{LABEL}.scores",
    " and ".join(f"{norms[f'y{i}']} <= sigma^2*{norms[f'g{i}']}*norm(Z)^2" for i in (1, 2)),
    given=[*SIZES, SIGNAL, *CHECKS],
    uses=[
        use(f"{LABEL}.score", {"G": "G_A", "S": "A*X*B.T"}),
        use(f"{LABEL}.score", {"G": "G_B", "S": "B*X.T*A.T", "Z": "Z.T", "m1": "m2", "m2": "m1"}),
    ],
)
claim(
    f"{LABEL}.loss",
    f"{LOSS} < 20*m1*m2 or " + " or ".join(map(" >= ".join, LOUD)),
    given=[*SIZES, SIGNAL, *CHECKS],
    uses=[f"{LABEL}.scores", use(f"{LABEL}.sizes", norms)],
)
claim(
    f"{LABEL}.volume",
    f"det(I(m1) + s*Y*Y.T) > 0 and {volume('Y')} >= n1*log(s/2) + {SPREAD} - {NOISE}",
    given=["s > 0", SIGNAL, "pd(A.T*A)", ROWS],
    uses=[
        f"{LABEL}.square",
        use(f"{LABEL}.noise", {"S": "A*X*B.T", "Z": "sigma*Z"}),
        use(f"{LABEL}.grams", {"W": "B*X.T", "s": "s/2"}),
    ],
)
claim(
    f"{LABEL}.evidence",
    f"{both_sides('G_A', 'G_B')} > {THRESHOLD}"
    f" or {LOSS} >= 20*m1*m2 or {SPREAD} <= n1*(log(m2) - 12)",
    given=[*SIZES, SIGNAL, "pd(A.T*A)", ROWS],
    uses=[f"{LABEL}.volume", f"{LABEL}.sides"],
)
