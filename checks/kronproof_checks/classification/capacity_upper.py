"""Ours: the information that a signal has on its class, which bounds the capacity from above.

The bound is at finite sizes, in nats. It is best for n₁ ≤ n₂, and transposing the signal covers the
other case. A class is compared with the Gaussian on a rounded span of A, whose basis is `near`.
"""

from functools import partial

from kronproof import chain, use
from kronproof_checks.classification import theorem2_constant
from kronproof_checks.classification.mixture import SOURCES, STANDARD, divergence, noisy
from kronproof_checks.classification.setting import Case, draws, paper
from kronproof_checks.classification.textbook import normal

LABEL = "theorem3.sharpened"
PRELOG = "n1*(m1 - n1 + m2 - n2)/(2*m1*m2)"
paper.let("prelog_exact", PRELOG)


# One class with the basis F, which is nearly in the span of U_i.
on_bases = theorem2_constant.claim
OWN, ROUNDED = noisy("F", "space"), noisy("U_i", "space")
NEARLY = ["orthonormal(U_i)", "norm(F)^2 - norm(U_i.T*F)^2 <= sigma^2*norm(F)^2"]
noise = {"variance": "sigma^2"}
on_bases(
    f"{LABEL}.trace",
    chain(f"trace(inverse{ROUNDED}*{OWN})")
    .eq(
        "(norm(F)^2 - norm(U_i.T*F)^2)/sigma^2 + (norm(U_i.T*F)^2 - apart)/(1 + sigma^2) + space",
        uses=[use("theorem2.sharpened.inverse", noise)],
    )
    .le("2*norm(F)^2 + space"),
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
OWN, ROUNDED = noisy(D), noisy(SPAN)
NOISE = "n1*m2*log(1 + sigma^2)/2 - n1*(m2 - n2)*log(sigma^2)/2"
AT_MOST = f"norm(A)^2*norm(B)^2 - ({GRAMS})/2 + {NOISE}"
on_factors(
    f"{LABEL}.class",
    f"pd{ROUNDED} and {divergence(OWN, ROUNDED)} <= {AT_MOST}",
    given=[*ROUNDS, *FULL],
    uses=[
        *(f"{LABEL}.rounded", f"{LABEL}.gram"),
        use(f"{LABEL}.divergence", {"F": D, "U_i": SPAN, "space": "m1*m2"}),
    ],
)

# A random class.
TYPES = {name: f"random {type}" for name, type in FACTORS.items()} | SOURCES | {"net": "real"}
CASE = CASE | {"A": draws(2, 1), "B": draws(2, 1), "x": draws(1, 1), "z": draws(4, 1), "net": 1}
claim = partial(paper.claim, vars=TYPES, case=CASE)
PRIOR = ["n1 <= m1", "n2 <= m2", normal("A", "m1*n1", "1/n1"), normal("B", "m2*n2", "1/n2")]
PRIOR.append("independent(A, B)")
both = [{"G": G, "rows": f"m{i}", "width": f"n{i}", "v": f"1/n{i}"} for i, G in enumerate("AB", 1)]
LOGS = " and ".join(
    f"AlmostSurely(pd({G}.T*{G})) and integrable(log(det({G}.T*{G})))"
    f" and Mean(log(det({G}.T*{G}))) >= n{i}*(log(m{i}) - log(n{i}) - 3)"
    for i, G in enumerate("AB", 1)
)
claim(f"{LABEL}.volumes", LOGS, given=PRIOR, uses=[use("gaussian.volume", x) for x in both])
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
claim(f"{LABEL}.entropy", f"discrete({SPAN}) and H({SPAN}) <= H(near)", given=["discrete(near)"])
SIGNAL = f"{D}*x + sigma*z"
NET = ["discrete(near)", *ROUNDS, "H(near) <= n1*(m1 - n1)*(net - log(sigma))"]
UPPER = [*PRIOR, *STANDARD, "independent(x, z, B, hstack(A, near))", *NET]
REST = f"n1*(m1 - n1)*net + n1*m2*log(1 + sigma^2)/2 + {STEADY}"
INFORMATION = f"-m1*m2*prelog_exact*log(sigma^2) + {REST}"
BOUNDED = f"finite_MI({D}, {SIGNAL}) and MI({D}; {SIGNAL}) <= {INFORMATION}"
claim(
    f"{LABEL}.information",
    BOUNDED,
    given=UPPER,
    uses=[
        *(f"{LABEL}.cost", f"{LABEL}.entropy", f"{LABEL}.class"),
        use(f"{LABEL}.mixture", {"F": D, "Q": SPAN, "cost": AT_MOST, "t": f"{STEADY} + {NOISE}"}),
    ],
)
