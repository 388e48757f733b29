"""Ours: the information that a signal has on its class, which bounds the capacity from above.

The bound is at finite sizes, in nats. A class is compared with the Gaussian on a rounded span of A,
whose basis is `near`.
"""

from kronproof import Section, use
from kronproof_checks.classification import textbook, theorem2_constant
from kronproof_checks.classification.setting import Case, at, draws, paper
from kronproof_checks.classification.textbook import SZAREK, normal

PRELOG = "n1*(m1 - n1 + m2 - n2)/(2*m1*m2)"
paper.let("prelog_exact", PRELOG)
sharpened = paper.section("theorem3.sharpened")
SOURCES = {"x": "random vector(n1*n2)", "z": "random vector(m1*m2)"}
STANDARD = ["x ~ Normal(0, I(n1*n2))", "z ~ Normal(0, I(m1*m2))"]


def noisy(basis: str, size: str = "m1*m2") -> str:
    return f"({basis}*{basis}.T + sigma^2*I({size}))"


def divergence(own: str, other: str, size: str = "m1*m2") -> str:
    """That of a signal with the basis `own` from one with the basis `other`."""
    S, T = noisy(own, size), noisy(other, size)
    return f"(trace(inverse({T})*{S}) - {size} + log(det({T})) - log(det({S})))/2"


# What F x + σz tells of a random basis F, by comparison with a discrete basis Q. First fix them.
BASES = {"u": "matrix(m1*m2, n1*n2)", "v": "matrix(m1*m2, n1*m2)"}
RANDOM = {"F": f"random {BASES['u']}", "Q": f"random {BASES['v']}", "cost": "random real"}
mixture = sharpened.section(vars=SOURCES | BASES | RANDOM | {"t": "real"})
S, T = noisy("u"), noisy("v")
SENT, ROOT = "hstack(u, sigma*I(m1*m2))", f"sqrtm{T}"
LAWS = f"{SENT}*vstack(x, z), {ROOT}*z"
mixture.claim(".root", f"pd{S} and pd{T} and {ROOT}*I(m1*m2)*{ROOT}.T == {T}")
mixture.claim(
    ".compared",
    f"finite_KL({LAWS}) and KL({LAWS}) == {divergence('u', 'v')}",
    given=[*STANDARD, "independent(x, z)"],
    uses=[".root", use("textbook.image", V=f"{ROOT}*z", W="z", K=ROOT, S="I(m1*m2)", T=T)],
)
u, v = (f"({name}, {type})" for name, type in BASES.items())
MIXTURE = {"U": "F", "V": "Q", "Y": "F*x + sigma*z"}
GOLDEN = MIXTURE | {"W": "vstack(x, z)", "R": "z", "g": f"Lambda({divergence('u', 'v')}, {u}, {v})"}
GOLDEN["channel"] = f"Lambda({SENT}*w, {u}, (w, vector(n1*n2 + m1*m2)))"
GOLDEN["reference"] = f"Lambda({ROOT}*w, {v}, (w, vector(m1*m2)))"
mixture.claim(
    ".mixture",
    "finite_MI(F, F*x + sigma*z) and MI(F; F*x + sigma*z) <= H(Q) + t",
    given=[
        *(*STANDARD, "independent(x, z, hstack(F, Q))", "discrete(Q)"),
        *(f"{divergence('F', 'Q')} <= cost", "integrable(cost)", "Mean(cost) <= t"),
    ],
    uses=[
        use(".compared", for_any=["u", "v"]),
        *(use("textbook.golden", GOLDEN), use("textbook.more", MIXTURE)),
    ],
)

# One class with the basis F, which is nearly in the span of U_i.
LEMMAS = ("theorem2.sharpened.inverse", "theorem2.sharpened.projector", "theorem2.repaired.leading")
sharpened.claim(
    ".divergence",
    f"{divergence('F', 'U_i', 'space')} <= norm(F)^2 - log(det(F.T*F))/2"
    " - (apart - joint)*log(sigma^2)/2 + apart*log(1 + sigma^2)/2",
    given=["orthonormal(U_i)", "norm(F)^2 - norm(U_i.T*F)^2 <= sigma^2*norm(F)^2", "pd(F.T*F)"],
    uses=[use(lemma, variance="sigma^2") for lemma in LEMMAS],
    vars=theorem2_constant.TYPES,
)

# One Kronecker class.
FACTORS = {"A near": "matrix(m1, n1)", "B": "matrix(m2, n2)"}
factors, FULL = sharpened.section(vars=FACTORS), ["pd(A.T*A)", "pd(B.T*B)"]
D, SPAN = "kron(B, A)", "kron(I(m2), near)"
ROUNDS = ["orthonormal(near)", "norm(A)^2 - norm(near.T*A)^2 <= sigma^2*norm(A)^2"]
NEAR = [ROUNDS[0], "spectral_norm(meet(A, A) - near*near.T) <= sigma"]
factors.claim(".outside", ROUNDS[1], given=NEAR)
GRAMS = "n2*log(det(A.T*A)) + n1*log(det(B.T*B))"
factors.claim(".gram", f"pd({D}.T*{D}) and log(det({D}.T*{D})) == {GRAMS}", given=FULL)
NOISE = "n1*m2*log(1 + sigma^2)/2 - n1*(m2 - n2)*log(sigma^2)/2"
AT_MOST = f"norm(A)^2*norm(B)^2 - ({GRAMS})/2 + {NOISE}"
factors.claim(
    ".class",
    f"pd{noisy(SPAN)} and {divergence(D, SPAN)} <= {AT_MOST}",
    given=[*ROUNDS, *FULL],
    uses=[".gram", use(".divergence", F=D, U_i=SPAN, space="m1*m2")],
)

# A random class.
GRASSMANN = {"rows": "m1", "width": "n1", "e": "sigma"}
TYPES = {names: f"random {type}" for names, type in FACTORS.items()} | SOURCES
TYPES |= {name: at(type, GRASSMANN) for name, type in textbook.NETS.items()} | {"net": "real"}
CASE: Case = {"m1 m2": 2, "n1 n2 sigma net szarek": 1, "A": draws(2, 1), "B": draws(2, 1)}
CASE |= {"x": draws(1, 1), "z": draws(4, 1), "near": [[1], [0]]}
CASE |= {"pick": "Lambda(1, (a, matrix(2, 1)))", "centre": "Lambda(Zero(2, 1), (j, integer))"}
drawn = sharpened.section(vars=TYPES, case=CASE)
PRIOR = ["n1 <= m1", "n2 <= m2", normal("A", "m1*n1", "1/n1"), normal("B", "m2*n2", "1/n2")]
PRIOR.append("independent(A, B)")
both = [{"G": G, "rows": f"m{i}", "width": f"n{i}", "v": f"1/n{i}"} for i, G in enumerate("AB", 1)]
STEADY = "m1*m2 + n1*n2*(6 + log(n1) - log(m1) + log(n2) - log(m2))/2"
drawn.claim(
    ".cost",
    f"AlmostSurely({' and '.join(FULL)}) and integrable({AT_MOST})"
    f" and Mean({AT_MOST}) <= {STEADY} + {NOISE}",
    given=PRIOR,
    uses=[use(f"gaussian.{moment}", each) for moment in ("volume", "energy") for each in both],
)
drawn.claim(".entropy", f"discrete({SPAN}) and H({SPAN}) <= H(near)", given=["discrete(near)"])
SIZE, PICKS, IS_NET = (at(x, GRASSMANN) for x in (textbook.SIZE, textbook.ROUNDS, textbook.IS_NET))
SIGNAL, REST = f"{D}*x + sigma*z", f"n1*(m1 - n1)*net + n1*m2*log(1 + sigma^2)/2 + {STEADY}"
INFORMATION = f"-m1*m2*prelog_exact*log(sigma^2) + {REST}"
BOUNDED = f"finite_MI({D}, {SIGNAL}) and MI({D}; {SIGNAL}) <= {INFORMATION}"
NET = ["independent(x, z, B, hstack(A, near))", "discrete(near)", *ROUNDS, f"H(near) <= {SIZE}"]
mixed = use(".mixture", F=D, Q=SPAN, cost=AT_MOST, t=f"{STEADY} + {NOISE}")
drawn.claim(
    ".information",
    BOUNDED,
    given=[*PRIOR, *STANDARD, *NET],
    uses=[".cost", ".entropy", ".class", mixed],
)

# A net rounds the span of A as that bound needs.
nets = drawn.section(vars={"J": "random integer", "size": "real", "count": "integer"})
COUNT, CENTRE = "floor(exp(size))", "centre(pick(A))"
nets.claim(".centres", "discrete(centre(J)) and H(centre(J)) <= H(J)", given=["discrete(J)"])
nets.claim(".range", "discrete(J) and H(J) <= log(count)", given=["count >= 1", "1 <= J <= count"])
nets.claim(".whole", f"{COUNT} >= 1 and log({COUNT}) <= size", given=["exp(size) >= 1"])
nets.claim(
    ".index",
    "discrete(centre(J)) and H(centre(J)) <= size",
    given=[f"1 <= J <= {COUNT}"],
    uses=[".centres", ".whole", use(".range", count=COUNT)],
)
nets.claim(".nearest", f"implies({IS_NET} and pd(a.T*a), {PICKS})")
SOURCE = [*PRIOR, *STANDARD, "independent(x, z, A, B)"]
nets.claim(
    ".netted",
    f"implies({IS_NET}, {BOUNDED})",
    given=["sigma <= 1", *SOURCE],
    uses=[
        *(".cost", use(".nearest", a="A"), use(".outside", near=CENTRE)),
        *(use(".index", J="pick(A)", size=SIZE), use(".information", near=CENTRE)),
    ],
)


def by_szarek(section: Section, label: str, bound: str, netted: str) -> str:
    """What the step `netted` proves of any net holds with Szarek's constant, if σ ≤ 1."""
    net, any_net = use("textbook.net", GRASSMANN), use(netted, SZAREK, for_any=["pick", "centre"])
    # The kernel can evaluate no information under a normal law, so the case is one with σ > 1.
    statement = f"implies(sigma <= 1, {at(bound, SZAREK)})"
    section.claim(label, statement, uses=[net, any_net], case={"sigma": 2})
    return statement


by_szarek(nets.section(given=SOURCE), ".upper", BOUNDED, ".netted")
