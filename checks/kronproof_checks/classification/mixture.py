"""Ours: what F x + σz tells of a random basis F, by comparison with a discrete basis Q."""

from functools import partial

from kronproof import use
from kronproof_checks.classification.setting import Case, draws, paper

LABEL = "theorem3.sharpened"
SOURCES = {"x": "random vector(n1*n2)", "z": "random vector(m1*m2)"}
STANDARD = ["x ~ Normal(0, I(n1*n2))", "z ~ Normal(0, I(m1*m2))"]
TYPES = SOURCES | {"u": "matrix(m1*m2, n1*n2)", "v": "matrix(m1*m2, n1*m2)", "t": "real"}
TYPES |= {"F": f"random {TYPES['u']}", "Q": f"random {TYPES['v']}", "cost": "random real"}
CASE: Case = dict.fromkeys(("m1", "m2", "n1", "n2", "sigma"), 1) | {"cost": 0, "t": 0}
CASE |= {name: draws(1, 1) for name in "xz"} | dict.fromkeys("uvFQ", ((1,),))
claim = partial(paper.claim, vars=TYPES, case=CASE)


def noisy(basis: str, size: str = "m1*m2") -> str:
    return f"({basis}*{basis}.T + sigma^2*I({size}))"


def divergence(S: str, T: str, size: str = "m1*m2") -> str:
    """That of N(0, S) from N(0, T)."""
    return f"(trace(inverse({T})*{S}) - {size} + log(det({T})) - log(det({S})))/2"


# For fixed bases u and v.
S, T = noisy("u"), noisy("v")
SENT, ROOT, APART = "hstack(u, sigma*I(m1*m2))", f"sqrtm{T}", divergence(S, T)
REFERENCE = f"{ROOT}*z"
LAWS = f"{SENT}*vstack(x, z), {REFERENCE}"
claim(f"{LABEL}.root", f"pd{S} and pd{T} and {ROOT}*I(m1*m2)*{ROOT}.T == {T}")
claim(
    f"{LABEL}.compared",
    f"finite_KL({LAWS}) and KL({LAWS}) == {APART}",
    given=[*STANDARD, "independent(x, z)"],
    uses=[
        f"{LABEL}.root",
        use("textbook.image", {"V": REFERENCE, "W": "z", "K": ROOT, "S": "I(m1*m2)", "T": T}),
    ],
)

u, v = (f"({name}, {TYPES[name]})" for name in "uv")
MIXTURE = {"U": "F", "V": "Q", "Y": "F*x + sigma*z"}
GOLDEN = MIXTURE | {"W": "vstack(x, z)", "R": "z", "g": f"Lambda({APART}, {u}, {v})"}
GOLDEN["channel"] = f"Lambda({SENT}*w, {u}, (w, vector(n1*n2 + m1*m2)))"
GOLDEN["reference"] = f"Lambda({ROOT}*w, {v}, (w, vector(m1*m2)))"
claim(
    f"{LABEL}.mixture",
    "finite_MI(F, F*x + sigma*z) and MI(F; F*x + sigma*z) <= H(Q) + t",
    given=[
        *(*STANDARD, "independent(x, z, hstack(F, Q))", "discrete(Q)"),
        *(f"{divergence(noisy('F'), noisy('Q'))} <= cost", "integrable(cost)", "Mean(cost) <= t"),
    ],
    uses=[
        use(f"{LABEL}.compared", for_any=["u", "v"]),
        *(use("textbook.golden", GOLDEN), use("textbook.more", MIXTURE)),
    ],
)
