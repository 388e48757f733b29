"""Our bound for two classes with orthonormal bases U_i and U_j, which is simple at every σ."""

from functools import partial

from kronproof import chain, use
from kronproof_checks.classification.setting import at, paper
from kronproof_checks.classification.theorem2_constant import (
    CASE,
    ERROR,
    PRINCIPAL,
    SIGNALS,
    TYPES,
    claim,
    log_bound,
    log_det,
    normal,
    on_signals,
    with_signals,
)

LABEL, GENERAL = "theorem2.sharpened", "theorem2.repaired"
BOTH = "U_i*U_i.T + U_j*U_j.T"
SUM = f"det({BOTH} + 2*sigma^2*I(space))"
PLANE = "(1 + 2*sigma^2)^2 - cosines[l]^2"
PLANES = f"Sum(log({PLANE}), (l, 1, apart))"
ANGLES = [*PRINCIPAL, "All(cosines[l]^2 <= 1, (l, 1, apart))"]
claim(f"{LABEL}.cosines", ANGLES[-1], given=PRINCIPAL)

claim(
    f"{LABEL}.projector",
    f"{log_det('U_i', variance='variance')[3:]} > 0 and {log_det('U_i', variance='variance')}"
    " == (space - apart)*log(variance) + apart*log(1 + variance)",
    given=["orthonormal(U_i)", "variance > 0"],
    uses=[
        use(f"{GENERAL}.columns", {"F": "U_i"}),
        use(f"{GENERAL}.multiple", {"G": "I(apart)", "variance": "1 + variance"}),
    ],
)
SHIFTED = "(U_i*U_i.T + variance*I(space))"
INVERSE = "((I(space) - U_i*U_i.T/(1 + variance))/variance)"
claim(
    f"{LABEL}.inverse",
    f"det{SHIFTED} > 0 and inverse{SHIFTED} == {INVERSE}",
    given=["orthonormal(U_i)", "variance > 0"],
)
SQUARES = "((1 + variance)^2*I(apart) - diag(cosines).T*diag(cosines))"
SCALE = "(1/(variance*(1 + variance)))"
claim(
    f"{LABEL}.second",
    chain(f"det(I(apart) + U_j.T*inverse{SHIFTED}*U_j)")
    .eq(f"det({SCALE}*{SQUARES})", uses=[f"{LABEL}.inverse"])
    .eq(
        f"{SCALE}^apart*Product((1 + variance)^2 - cosines[l]^2, (l, 1, apart))",
        uses=[
            use(f"{GENERAL}.multiple", {"G": SQUARES, "variance": SCALE}),
            use(f"{GENERAL}.sines", {"level": "(1 + variance)^2"}),
        ],
    ),
    given=[*PRINCIPAL, "variance > 0"],
)
PRODUCT = f"Product({PLANE}, (l, 1, apart))"
claim(f"{LABEL}.planes", f"{PRODUCT} > 0 and log({PRODUCT}) == {PLANES}", given=ANGLES[-1:])
FIRST, twice = f"det{SHIFTED.replace('variance', '2*sigma^2')}", {"variance": "2*sigma^2"}
claim(
    f"{LABEL}.both",
    f"{SUM} == {FIRST}*{SCALE.replace('variance', '(2*sigma^2)')}^apart*{PRODUCT}",
    given=PRINCIPAL,
    uses=[use(f"{LABEL}.second", twice)],
)
factors = {"both": SUM, "first": FIRST, "planes": PRODUCT}
paper.claim(
    f"{LABEL}.factors",
    "both > 0 and "
    "log(both) == log(first) - apart*(log(variance) + log(1 + variance)) + log(planes)",
    given=["variance > 0", "first > 0", "planes > 0", f"both == first*{SCALE}^apart*planes"],
    vars=TYPES | dict.fromkeys(factors, "real"),
)
claim(
    f"{LABEL}.jordan",
    f"{SUM} > 0 and log({SUM}) == (space - 2*apart)*log(2*sigma^2) + {PLANES}",
    given=ANGLES,
    uses=[
        *(f"{LABEL}.both", f"{LABEL}.planes", use(f"{LABEL}.projector", twice)),
        use(f"{LABEL}.factors", factors | twice),
    ],
    note="A sum of two projectors has the eigenvalues 1 ± cos θ.",
)

AFFINITY = f"(log(4*sigma^2*(1 + sigma^2)) - log({PLANE}))/2"
AT_MOST = "If(cosines[l]^2 < 1, log(2*sigma/sqrt(1 - cosines[l]^2)), 0)"
paper.claim(
    f"{LABEL}.plane",
    f"{AFFINITY} <= {AT_MOST}".replace("cosines[l]", "level"),
    given=["level^2 <= 1"],
    vars=TYPES,
)
claim(
    f"{LABEL}.exponent",
    chain(f"{log_bound('U_i', 'U_j', BOTH)} + log(2)")
    .eq(
        f"apart*(2*log(2) + 2*log(sigma) + log(1 + sigma^2))/2 - {PLANES}/2",
        uses=[
            *(f"{LABEL}.jordan", f"{GENERAL}.logs"),
            *(use(f"{LABEL}.projector", {"U_i": U, "variance": "sigma^2"}) for U in ("U_i", "U_j")),
        ],
    )
    .eq(f"apart*log(4*sigma^2*(1 + sigma^2))/2 - {PLANES}/2")
    .eq(f"Sum({AFFINITY}, (l, 1, apart))")
    .le(
        f"Sum({AT_MOST}, (l, 1, apart))",
        uses=[use(f"{LABEL}.plane", {"level": "cosines[l]"}, for_all=("l", 1, "apart"))],
    ),
    given=ANGLES,
)
BOUND = f"{ERROR} <= exp(Sum({AT_MOST}, (l, 1, apart)) - log(2))"
on_signals(
    f"{LABEL}.subspaces",
    BOUND,
    given=[*PRINCIPAL, *normal("U_i", "U_j")],
    uses=[
        use(f"{GENERAL}.bhattacharyya", {"F_i": "U_i", "F_j": "U_j"}),
        *(f"{LABEL}.cosines", f"{LABEL}.exponent", use("angles", logical=False)),
    ],
    case=with_signals(CASE, "U_i", "U_j"),
)

# For Kronecker classes, with principal vectors for the columns of the factors.
KRONECKER = {"U_i": "kron(B_i, A_i)", "U_j": "kron(B_j, A_j)", "apart": "n1*n2", "space": "m1*m2"}
FACTORS = [f"orthonormal({x})" for x in ("A_i", "A_j", "B_i", "B_j")]
FACTORS += [f"{x}_i.T*{x}_j == diag(cos_{x})" for x in "AB"]
FACTORS.append("kron(diag(cos_B), diag(cos_A)) == diag(cosines)")
SIZES = {"cos_A": "vector(n1)", "cos_B": "vector(n2)", "cosines": "vector(n1*n2)"}
SIZES |= dict.fromkeys(SIGNALS, "random vector(m1*m2)")
LINES = with_signals(CASE, "U_i", "U_j") | {"m1": 2, "m2": 1, "n1": 1, "n2": 1}
LINES |= {"A_i": CASE["U_i"], "A_j": CASE["U_j"], "cos_A": [[0]]}
LINES |= dict.fromkeys(("B_i", "B_j", "cos_B"), ((1,),))
on_factors = partial(paper.claim, vars=SIZES, case=LINES)
on_factors(
    LABEL,
    at(BOUND, KRONECKER),
    given=[*FACTORS, *(at(law, KRONECKER) for law in normal("U_i", "U_j"))],
    uses=[use(f"{LABEL}.subspaces", KRONECKER)],
    note="The error is at most 2^(d−1) σ^d / ∏ sin θ, over the d nonzero angles, where each cos θ "
    "is the product of a cosine of the A's and one of the B's.",
)
