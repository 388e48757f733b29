"""Ours: the two sides of a signal's evidence for its own class, at every outcome.

A class has parity checks G and H, with GᵀA = 0 and HᵀB = 0. Its own signal Y = A X Bᵀ + σZ has a
small score ‖GᵀY‖² + ‖HᵀYᵀ‖², and has a volume log det(I + sYYᵀ) that is large.
"""

from kronproof import use
from kronproof_checks.classification.capacity_upper import sharpened

matrices = sharpened.section(
    vars={"S Y Z": "matrix(m1, m2)", "P Q R": "matrix(m1, m1)", "s": "real", "width": "integer"}
    | {"A": "matrix(m1, n1)", "W": "matrix(m2, n1)", "G": "matrix(m1, width)"}
)


def volume(Y: str, size: str = "m1", s: str = "s") -> str:
    return f"log(det(I({size}) + {s}*{Y}*{Y}.T))"


SCORE = "norm(G.T*(S + sigma*Z))^2 <= sigma^2*spectral_norm(G)^2*norm(Z)^2"
matrices.claim(".score", SCORE, given=["G.T*S == Zero(width, m2)"])

# Noise takes little from the volume.
matrices.claim(".square", "psd(s*Y*Y.T) and det(I(m1) + s*Y*Y.T) > 0", given=["s > 0"])
TANGENT = "log(det(P + R)) <= log(det(P)) + trace(inverse(P)*R)"
matrices.claim(".concave", TANGENT, given=["pd(P)", "psd(R)"])
matrices.claim(".shrinks", "trace(inverse(I(m1) + Q)*R) <= trace(R)", given=["psd(Q)", "psd(R)"])
matrices.claim(
    ".perturbed",
    "log(det(I(m1) + P)) <= log(det(I(m1) + Q)) + trace(R)",
    given=["psd(P)", "psd(Q)", "psd(R)", "psd(Q + R - P)"],
    uses=[".shrinks", use(".concave", P="I(m1) + Q")],
)
squares = {"S": "(s/2)", "(S + Z)": "s", "Z": "s", "(S + 2*Z)": "(s/2)"}
matrices.claim(
    ".noise",
    f"{volume('S', s='(s/2)')} <= {volume('(S + Z)')} + s*norm(Z)^2",
    given=["s > 0"],
    uses=[
        *(use(".square", Y=Y, s=s) for Y, s in squares.items()),
        use(".perturbed", P="(s/2)*S*S.T", Q="s*(S + Z)*(S + Z).T", R="s*Z*Z.T"),
    ],
)

# Without noise, the signal is A Wᵀ, where W is B Xᵀ.
matrices.claim(".product", "det(P*Q) == det(P)*det(Q)")
full = matrices.section(given=["s > 0", "pd(A.T*A)", "pd(W.T*W)"])
full.claim(
    ".clean",
    "det(I(m1) + s*(A*W.T)*(A*W.T).T) >= det(A.T*A)*det(s*W.T*W)",
    uses=[use(".product", P="A.T*A", Q="inverse(A.T*A) + s*W.T*W", m1="n1")],
)
GRAMS = "log(det(A.T*A)) + log(det(W.T*W))"
full.claim(".grams", f"{volume('(A*W.T)')} >= n1*log(s) + {GRAMS}", uses=[".clean"])
matrices.claim(".sides", "det(I(m1) + s*Y*Y.T) == det(I(m2) + s*Y.T*Y)")


def both_sides(G_A: str, G_B: str, Y: str = "Y") -> str:
    """The evidence. For the checks of a wrong class, its exponential has the mean 1."""
    return " + ".join(
        f"((m{i} - n{i})*{volume(side, f'm{i}')} - s*norm({G}.T*{side})^2)/2"
        for i, G, side in ((2, G_B, f"{Y}.T"), (1, G_A, Y))
    )


# The evidence is large unless `LOSS` is, or `SPREAD` is small.
FACTORS = {"A": "matrix(m1, n1)", "B": "matrix(m2, n2)", "X": "matrix(n1, n2)"}
FACTORS |= {"G_A": "matrix(m1, m1 - n1)", "G_B": "matrix(m2, m2 - n2)", "Y Z": "matrix(m1, m2)"}
SIZES = ["n1 < m1", "n2 < m2", "s > 0", "s*sigma^2*(m1 + m2) == 1"]
SIGNAL = "Y == A*X*B.T + sigma*Z"
CHECKS = ["G_A.T*A == Zero(m1 - n1, n1)", "G_B.T*B == Zero(m2 - n2, n2)"]
CHECKED = "(m1 - n1 + m2 - n2)"
LOSS = f"s*(norm(G_A.T*Y)^2 + norm(G_B.T*Y.T)^2) + {CHECKED}*s*sigma^2*norm(Z)^2"
LOUD = [
    ("spectral_norm(G_A)^2", "9*m1"),
    ("spectral_norm(G_B)^2", "9*m2"),
    ("norm(Z)^2", "2*m1*m2"),
]
SPREAD = "(log(det(A.T*A)) + log(det((B*X.T).T*(B*X.T))))"
THRESHOLD = f"{CHECKED}*n1*(log(s/2) + log(m2) - 12)/2 - 10*m1*m2"

signal = sharpened.section(vars=FACTORS | {"s": "real"}, given=[*SIZES, SIGNAL])
by_rows = use(".score", G="G_B", S="B*X.T*A.T", Z="Z.T", m1="m2", m2="m1")
signal.claim(
    ".loss",
    f"{LOSS} < 20*m1*m2 or " + " or ".join(map(" >= ".join, LOUD)),
    given=CHECKS,
    uses=[use(".score", G="G_A", S="A*X*B.T"), by_rows],
)
noise, grams = use(".noise", S="A*X*B.T", Z="sigma*Z"), use(".grams", W="B*X.T", s="s/2")
signal.claim(
    ".evidence",
    f"{both_sides('G_A', 'G_B')} > {THRESHOLD}"
    f" or {LOSS} >= 20*m1*m2 or {SPREAD} <= n1*(log(m2) - 12)",
    given=["pd(A.T*A)", "pd((B*X.T).T*(B*X.T))"],
    uses=[".square", noise, grams, ".sides"],
)
