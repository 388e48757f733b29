"""Our bound for two classes with orthonormal bases U_i and U_j, which is simple at every σ."""

from kronproof import chain, use
from kronproof_checks.classification import theorem2_constant as general
from kronproof_checks.classification.setting import at
from kronproof_checks.classification.theorem2_constant import ERROR, PRINCIPAL, log_bound, normal

sharpened = general.signals.section("theorem2.sharpened")
BOTH, PLANE = "U_i*U_i.T + U_j*U_j.T", "(1 + 2*sigma^2)^2 - cosines[l]^2"
PRODUCT, PLANES = f"Product({PLANE}, (l, 1, apart))", f"Sum(log({PLANE}), (l, 1, apart))"
ANGLES = [*PRINCIPAL, "All(cosines[l]^2 <= 1, (l, 1, apart))"]
sharpened.claim(".cosines", ANGLES[-1], given=PRINCIPAL)
sharpened.claim(".planes", f"{PRODUCT} > 0 and log({PRODUCT}) == {PLANES}", given=ANGLES[-1:])

# The determinant of one projector with noise, and then of the sum of two.
one = sharpened.section(given=["orthonormal(U_i)", "variance > 0"])
SHIFTED, SCALE = "(U_i*U_i.T + variance*I(space))", "(1/(variance*(1 + variance)))"
one.claim(
    ".projector",
    f"det{SHIFTED} > 0"
    f" and log(det{SHIFTED}) == (space - apart)*log(variance) + apart*log(1 + variance)",
    uses=[use("theorem2.repaired.columns", F="U_i")],
)
INVERSE = "((I(space) - U_i*U_i.T/(1 + variance))/variance)"
one.claim(".inverse", f"det{SHIFTED} > 0 and inverse{SHIFTED} == {INVERSE}")
SQUARES = "((1 + variance)^2*I(apart) - diag(cosines).T*diag(cosines))"
sines = use("theorem2.repaired.sines", level="(1 + variance)^2")
one.claim(
    ".second",
    chain(f"det(I(apart) + U_j.T*inverse{SHIFTED}*U_j)")
    .eq(f"det({SCALE}*{SQUARES})", uses=[".inverse"])
    .eq(f"{SCALE}^apart*Product((1 + variance)^2 - cosines[l]^2, (l, 1, apart))", uses=[sines]),
    given=PRINCIPAL[1:],
)
SUM, TWICE = f"det({BOTH} + 2*sigma^2*I(space))", {"variance": "(2*sigma^2)"}
FACTORED = at(f"{SUM} == det{SHIFTED}*{SCALE}^apart*{PRODUCT}", TWICE)
sharpened.claim(".both", FACTORED, given=PRINCIPAL, uses=[use(".second", TWICE)])
sharpened.claim(
    ".jordan",
    f"{SUM} > 0 and log({SUM}) == (space - 2*apart)*log(2*sigma^2) + {PLANES}",
    given=ANGLES,
    uses=[".both", ".planes", use(".projector", TWICE)],
    note="A sum of two projectors has the eigenvalues 1 ± cos θ.",
)

# The bound is a product over the planes of the principal angles.
AFFINITY = f"(log(4*sigma^2*(1 + sigma^2)) - log({PLANE}))/2"
AT_MOST = "If(cosines[l]^2 < 1, log(2*sigma/sqrt(1 - cosines[l]^2)), 0)"
ONE_PLANE = at(f"{AFFINITY} <= {AT_MOST}", {"cosines[l]": "level"})
sharpened.claim(".plane", ONE_PLANE, given=["level^2 <= 1"])
determinants = [use(".projector", U_i=U, variance="sigma^2") for U in ("U_i", "U_j")]
planes = use(".plane", level="cosines[l]", for_all=("l", 1, "apart"))
sharpened.claim(
    ".exponent",
    chain(f"{log_bound('U_i', 'U_j', BOTH)} + log(2)")
    .eq(f"apart*log(4*sigma^2*(1 + sigma^2))/2 - {PLANES}/2", uses=[".jordan", *determinants])
    .eq(f"Sum({AFFINITY}, (l, 1, apart))")
    .le(f"Sum({AT_MOST}, (l, 1, apart))", uses=[planes]),
    given=ANGLES,
)
BOUND = f"{ERROR} <= exp(Sum({AT_MOST}, (l, 1, apart)) - log(2))"
bhattacharyya = use("theorem2.repaired.bhattacharyya", F_i="U_i", F_j="U_j")
sharpened.claim(
    ".subspaces",
    BOUND,
    given=[*PRINCIPAL, *normal("U")],
    uses=[bhattacharyya, ".cosines", ".exponent", use("angles", logical=False)],
)

# For Kronecker classes, with principal vectors for the columns of the factors.
KRONECKER = {"U_i": "kron(B_i, A_i)", "U_j": "kron(B_j, A_j)", "apart": "n1*n2", "space": "m1*m2"}
FACTORS = [f"orthonormal({x})" for x in ("A_i", "A_j", "B_i", "B_j")]
FACTORS += [f"{x}_i.T*{x}_j == diag(cos_{x})" for x in "AB"]
FACTORS.append("kron(diag(cos_B), diag(cos_A)) == diag(cosines)")
sharpened.claim(
    "theorem2.sharpened",
    at(BOUND, KRONECKER),
    given=[*FACTORS, *(at(law, KRONECKER) for law in normal("U"))],
    uses=[use(".subspaces", KRONECKER)],
    vars={"cos_A": "vector(n1)", "cos_B": "vector(n2)", "cosines": "vector(n1*n2)"}
    | {"z_i z_j": "random vector(m1*m2)"},
    note="The error is at most 2^(d−1) σ^d / ∏ sin θ, over the d nonzero angles, where each cos θ "
    "is the product of a cosine of the A's and one of the B's.",
)
