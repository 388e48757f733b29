"""Ours: the information that a signal has on its class, which bounds the capacity from above.

The bound is at finite sizes, in nats. It is best for n₁ ≤ n₂, and transposing the signal covers the
other case. A class is compared with the Gaussian on a rounded span of A, whose basis is `near`.
"""

from functools import partial

import numpy as np

from kronproof import chain, use
from kronproof_checks.classification import theorem2_constant
from kronproof_checks.classification.setting import Case, at, draws, paper
from kronproof_checks.classification.textbook import NORMAL_PAIR, normal

LABEL = "theorem3.sharpened"
PRELOG = "n1*(m1 - n1 + m2 - n2)/(2*m1*m2)"
paper.let("prelog_exact", PRELOG)


def noisy(basis: str, size: str) -> str:
    return f"({basis}*{basis}.T + sigma^2*I({size}))"


def divergence(S: str, Q: str, size: str) -> str:
    """That of N(0, S) from N(0, Q)."""
    return f"(trace(inverse({Q})*{S}) - {size} + log(det({Q})) - log(det({S})))/2"


# One class with the basis F, which is nearly in the span of U_i.
on_bases = theorem2_constant.claim
OWN, ROUNDED = noisy("F", "space"), noisy("U_i", "space")
NEARLY = ["orthonormal(U_i)", "norm(F)^2 - norm(U_i.T*F)^2 <= sigma^2*norm(F)^2"]
noise = {"variance": "sigma^2"}
on_bases(f"{LABEL}.inside", "norm(U_i.T*F)^2 <= norm(F)^2", given=NEARLY[:1])
on_bases(
    f"{LABEL}.trace",
    chain(f"trace(inverse{ROUNDED}*{OWN})")
    .eq(
        "(norm(F)^2 - norm(U_i.T*F)^2)/sigma^2 + (norm(U_i.T*F)^2 - apart)/(1 + sigma^2) + space",
        uses=[use("theorem2.sharpened.inverse", noise)],
    )
    .le("2*norm(F)^2 + space", uses=[f"{LABEL}.inside"]),
    given=NEARLY,
)
on_bases(
    f"{LABEL}.divergence",
    f"{divergence(OWN, ROUNDED, 'space')} <= norm(F)^2 - log(det(F.T*F))/2"
    " - (apart - joint)*log(sigma^2)/2 + apart*log(1 + sigma^2)/2",
    given=[*NEARLY, "pd(F.T*F)"],
    uses=[
        f"{LABEL}.trace",
        *(use(x, noise) for x in ("theorem2.sharpened.projector", "theorem2.repaired.leading")),
    ],
)

# One Kronecker class.
FACTORS = {"A": "matrix(m1, n1)", "B": "matrix(m2, n2)", "near": "matrix(m1, n1)"}
CASE: Case = dict.fromkeys(("m1", "m2"), 2) | dict.fromkeys(("n1", "n2", "sigma"), 1)
CASE |= dict.fromkeys(FACTORS, ((1,), (0,)))
on_factors = partial(paper.claim, vars=FACTORS, case=CASE)
D, SPAN = "kron(B, A)", "kron(I(m2), near)"
ROUNDS = ["orthonormal(near)", "norm(A)^2 - norm(near.T*A)^2 <= sigma^2*norm(A)^2"]
FULL = ["pd(A.T*A)", "pd(B.T*B)"]
GRAMS = "n2*log(det(A.T*A)) + n1*log(det(B.T*B))"
on_factors(
    f"{LABEL}.rounded",
    f"orthonormal({SPAN}) and norm({D})^2 - norm({SPAN}.T*{D})^2 <= sigma^2*norm({D})^2",
    given=ROUNDS,
)
on_factors(f"{LABEL}.gram", f"pd({D}.T*{D}) and log(det({D}.T*{D})) == {GRAMS}", given=FULL)
OWN, ROUNDED = noisy(D, "m1*m2"), noisy(SPAN, "m1*m2")
NOISE = "n1*m2*log(1 + sigma^2)/2 - n1*(m2 - n2)*log(sigma^2)/2"
AT_MOST = f"norm(A)^2*norm(B)^2 - ({GRAMS})/2 + {NOISE}"
on_factors(
    f"{LABEL}.class",
    f"pd{ROUNDED} and {divergence(OWN, ROUNDED, 'm1*m2')} <= {AT_MOST}",
    given=[*ROUNDS, *FULL],
    uses=[
        *(f"{LABEL}.rounded", f"{LABEL}.gram"),
        use(f"{LABEL}.divergence", {"F": D, "U_i": SPAN, "space": "m1*m2"}),
    ],
)

# A random class.
TYPES = {name: f"random {type}" for name, type in FACTORS.items()} | {
    "cost": "random real",
    "t": "real",
}
TYPES |= {"x": "random vector(n1*n2)", "z": "random vector(m1*m2)", "net": "real"}
TYPES |= {"F": "random matrix(m1*m2, n1*n2)", "Q": "random matrix(m1*m2, n1*m2)"}
TYPES |= {"u": "matrix(m1*m2, n1*n2)", "v": "matrix(m1*m2, n1*m2)", "S": "matrix(m1*m2, m1*m2)"}
TYPES |= {"T": "matrix(m1*m2, m1*m2)"} | dict.fromkeys("UV", "random vector(m1*m2)")
CASE = CASE | {"A": draws(2, 1), "B": draws(2, 1), "x": draws(1, 1), "z": draws(4, 1), "net": 1}
CASE |= (
    dict.fromkeys(("u", "F"), [[0]] * 4) | dict.fromkeys("vQ", [[0, 0]] * 4) | {"cost": 0, "t": 0}
)
CASE |= dict.fromkeys("UV", CASE["z"]) | dict.fromkeys("ST", np.eye(4, dtype=int).tolist())
claim = partial(paper.claim, vars=TYPES, case=CASE)
STANDARD = ["x ~ Normal(0, I(n1*n2))", "z ~ Normal(0, I(m1*m2))"]
claim(
    f"{LABEL}.normals",
    f"finite_KL(U, V) and KL(U, V) == {divergence('S', 'T', 'm1*m2')}",
    given=NORMAL_PAIR,
)
SENT, ROOT = "hstack(u, sigma*I(m1*m2))", f"sqrtm{noisy('v', 'm1*m2')}"
LAWS = {"U": f"{SENT}*vstack(x, z)", "V": f"{ROOT}*z"}
LAWS |= {"S": noisy("u", "m1*m2"), "T": noisy("v", "m1*m2")}
APART = divergence(LAWS["S"], LAWS["T"], "m1*m2")
claim(
    f"{LABEL}.root", f"pd{LAWS['S']} and pd{LAWS['T']} and {ROOT}*I(m1*m2)*{ROOT}.T == {LAWS['T']}"
)
claim(
    f"{LABEL}.compared",
    f"finite_KL({LAWS['U']}, {LAWS['V']}) and KL({LAWS['U']}, {LAWS['V']}) == {APART}",
    given=[*STANDARD, "independent(x, z)"],
    uses=[
        f"{LABEL}.root",
        use(
            "textbook.image", {"V": LAWS["V"], "W": "z", "K": ROOT, "S": "I(m1*m2)", "T": LAWS["T"]}
        ),
        use(f"{LABEL}.normals", LAWS),
    ],
)
u, v = (f"({name}, {TYPES[name]})" for name in "uv")
MIXTURE = {"U": "F", "V": "Q", "Y": "F*x + sigma*z"}
GOLDEN = MIXTURE | {"W": "vstack(x, z)", "R": "z", "g": f"Lambda({APART}, {u}, {v})"}
GOLDEN["channel"] = f"Lambda({SENT}*w, {u}, (w, vector(n1*n2 + m1*m2)))"
GOLDEN["reference"] = f"Lambda({ROOT}*w, {v}, (w, vector(m1*m2)))"
SOURCES = "independent(x, z, hstack(F, Q))"
claim(
    f"{LABEL}.channel",
    "independent(x, z) and independent(vstack(x, z), hstack(F, Q))"
    " and AlmostSurely(F*x + sigma*z == hstack(F, sigma*I(m1*m2))*vstack(x, z))",
    given=[SOURCES],
)
claim(f"{LABEL}.choice", "MI(Q; U) <= H(Q)", given=["discrete(Q)"])
claim(
    f"{LABEL}.mixture",
    "finite_MI(F, F*x + sigma*z) and MI(F; F*x + sigma*z) <= H(Q) + t",
    given=[
        *(*STANDARD, SOURCES, "discrete(Q)"),
        *(f"{at(APART, {'u': 'F', 'v': 'Q'})} <= cost", "integrable(cost)", "Mean(cost) <= t"),
    ],
    uses=[
        *(f"{LABEL}.channel", use(f"{LABEL}.choice", {"U": MIXTURE["Y"]})),
        use(f"{LABEL}.compared", for_any=["u", "v"]),
        *(use("textbook.golden", GOLDEN), use("textbook.more", MIXTURE)),
    ],
)
PRIOR = ["n1 <= m1", "n2 <= m2", normal("A", "m1*n1", "1/n1"), normal("B", "m2*n2", "1/n2")]
PRIOR.append("independent(A, B)")
both = [{"G": G, "rows": f"m{i}", "width": f"n{i}", "v": f"1/n{i}"} for i, G in enumerate("AB", 1)]
LOGS = " and ".join(
    f"AlmostSurely(pd({G}.T*{G})) and integrable(log(det({G}.T*{G})))"
    f" and Mean(log(det({G}.T*{G}))) >= n{i}*(log(m{i}) - log(n{i}) - 3)"
    for i, G in enumerate("AB", 1)
)
claim(
    f"{LABEL}.volumes",
    LOGS,
    given=PRIOR,
    uses=[use("gaussian.volume", x) for x in both],
)
claim(
    f"{LABEL}.energy",
    "integrable(norm(A)^2*norm(B)^2) and Mean(norm(A)^2*norm(B)^2) == m1*m2",
    given=PRIOR,
    uses=[use("gaussian.energy", x) for x in both],
)
STEADY = "m1*m2 + n1*n2*(6 + log(n1) - log(m1) + log(n2) - log(m2))/2"
claim(
    f"{LABEL}.cost",
    f"AlmostSurely({' and '.join(FULL)}) and integrable({AT_MOST})"
    f" and Mean({AT_MOST}) <= {STEADY} + {NOISE}",
    given=PRIOR,
    uses=[f"{LABEL}.volumes", f"{LABEL}.energy"],
)
claim(
    f"{LABEL}.entropy",
    f"discrete({SPAN}) and H({SPAN}) <= H(near)",
    given=["discrete(near)"],
)
SIGNAL = f"{D}*x + sigma*z"
NET = ["discrete(near)", *ROUNDS, "H(near) <= n1*(m1 - n1)*(net - log(sigma))"]
UPPER = [*PRIOR, *STANDARD, "independent(x, z, B, hstack(A, near))", *NET]
REST = f"n1*(m1 - n1)*net + n1*m2*log(1 + sigma^2)/2 + {STEADY}"
AT_MOST_INFORMATION = f"-m1*m2*prelog_exact*log(sigma^2) + {REST}"
BOUNDED = f"finite_MI({D}, {SIGNAL}) and MI({D}; {SIGNAL}) <= {AT_MOST_INFORMATION}"
claim(
    f"{LABEL}.information",
    BOUNDED,
    given=UPPER,
    uses=[
        *(f"{LABEL}.cost", f"{LABEL}.entropy", f"{LABEL}.class"),
        use(f"{LABEL}.mixture", {"F": D, "Q": SPAN, "cost": AT_MOST, "t": f"{STEADY} + {NOISE}"}),
    ],
)
