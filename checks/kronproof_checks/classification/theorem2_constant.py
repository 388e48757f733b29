"""Our constant for Theorem 2, whose own is lost: that of the Bhattacharyya bound.

F_i and F_j are the classes' bases D, with `own` columns in a space of `space` dimensions. Any basis
with the same D Dᵀ will do. F has `joint` independent columns, and F Fᵀ is the sum of both D Dᵀ.
"""

from sympy import symbols

from kronproof import chain, use
from kronproof_checks.classification.setting import DRAW, Case, paper

paper.declare(*symbols("space own joint shared apart", integer=True, positive=True))
TYPES = {"F": "matrix(space, joint)", "G": "matrix(joint, joint)", "F_i F_j": "matrix(space, own)"}
TYPES |= {"U_i U_j": "matrix(space, apart)", "R_i R_j": "matrix(apart, apart)"}
TYPES |= {"shared_basis": "matrix(space, shared)", "T": "matrix(shared, shared)"}
TYPES |= {"J": "matrix(shared, 2*apart)", "cosines": "vector(apart)"}
TYPES |= {"z_i z_j": "random vector(space)", "variance level small exponent larger": "real"}
bases = paper.section("theorem2.repaired", vars=TYPES)


def log_det(F: str, variance: str = "sigma^2") -> str:
    return f"log(det({F}*{F}.T + {variance}*I(space)))"


# A determinant with noise is its leading term, to within a factor exp(σ² tr (FᵀF)⁻¹).
noisy = bases.section(given=["variance > 0"])
ROWS, COLUMNS = "det(F*F.T + variance*I(space))", "det(F.T*F + variance*I(joint))"
noisy.claim(
    ".sylvester",
    chain(ROWS)
    .eq("variance^space*det(I(space) + F*(F.T/variance))")
    .eq("variance^space*det(I(joint) + (F.T/variance)*F)")
    .eq(f"variance^(space - joint)*{COLUMNS}"),
)
POWER = "(space - joint)*log(variance)"
LOGARITHMS = f"{ROWS} > 0 and {COLUMNS} > 0 and log({ROWS}) == {POWER} + log({COLUMNS})"
noisy.claim(".columns", LOGARITHMS, uses=[".sylvester"])
noisy.claim(".below", "det(G + variance*I(joint)) >= det(G) > 0", given=["pd(G)"])
TANGENT = "log(det(G + variance*I(joint))) <= log(det(G)) + variance*trace(inverse(G))"
noisy.claim(".above", TANGENT, given=["pd(G)"])
noisy.claim(
    ".leading",
    f"{ROWS} > 0 and 0 <= log({ROWS}) - ({POWER} + log(det(F.T*F)))"
    " <= variance*trace(inverse(F.T*F))",
    given=["pd(F.T*F)"],
    uses=[".columns", use(".below", G="F.T*F"), use(".above", G="F.T*F")],
)


def log_bound(first: str, second: str, both: str) -> str:
    """The logarithm of the bound (13), where `both` is the sum of the two F Fᵀ."""
    mean = f"log(det({both} + 2*sigma^2*I(space))) - space*log(2)"
    return f"({log_det(first)} + {log_det(second)})/4 - ({mean})/2 - log(2)"


# So is the bound (13), since Σ_i + Σ_j is F Fᵀ + 2σ²I.
GRAMS = "(log(det(F_i.T*F_i)) + log(det(F_j.T*F_j)))/4 - log(det(F.T*F))/2"
LOG_LEADING = f"(joint - own)*log(sigma) + (joint/2 - 1)*log(2) + {GRAMS}"
FULL_RANK = ["pd(F_i.T*F_i)", "pd(F_j.T*F_j)", "pd(F.T*F)"]
each = [use(".leading", F=F, joint="own", variance="sigma^2") for F in ("F_i", "F_j")]
bases.claim(
    ".grams",
    f"-sigma^2*trace(inverse(F.T*F)) <= {log_bound('F_i', 'F_j', 'F*F.T')} - ({LOG_LEADING})"
    " <= sigma^2*(trace(inverse(F_i.T*F_i)) + trace(inverse(F_j.T*F_j)))/4",
    given=FULL_RANK,
    uses=[use(".leading", variance="2*sigma^2"), *each],
)

# The determinant of FᵀF, by the principal angles. With W for `shared_basis`, and principal vectors
# U_i and U_j outside the intersection, D_i is [W T_i, W J_i + U_i R_i], up to a rotation. Then F is
# [W T, W J + (U_i R_i, U_j R_j)], with T Tᵀ = T_i T_iᵀ + T_j T_jᵀ.
SQUARED = "det(T.T*T) == det(T)^2 and inverse(T.T*T) == inverse(T)*inverse(T).T"
bases.claim(".base", SQUARED, given=["det(T) != 0"])
BASE, CORNER = ["orthonormal(shared_basis)", "det(T) != 0"], "(T.T*shared_basis.T*F)"
bases.claim(
    ".height",
    chain("det(hstack(shared_basis*T, F).T*hstack(shared_basis*T, F))")
    .eq(f"det(vstack(hstack(T.T*T, {CORNER}), hstack({CORNER}.T, F.T*F)))")
    .eq(f"det(T.T*T)*det(F.T*F - {CORNER}.T*inverse(T.T*T)*{CORNER})", uses=[".base"])
    .eq("det(T)^2*det(F.T*F - F.T*shared_basis*shared_basis.T*F)", uses=[".base"]),
    given=BASE,
    note="A Gram determinant is the squared volume of a base, times that of the heights above it.",
)
bases.claim(
    ".sines",
    chain("det(level*I(apart) - diag(cosines).T*diag(cosines))")
    .eq("det(diag(level*ones(apart) - hadamard(cosines, cosines)))")
    .eq("Product(level - cosines[l]^2, (l, 1, apart))"),
)
PRINCIPAL = ["orthonormal(U_i)", "orthonormal(U_j)", "U_i.T*U_j == diag(cosines)"]
INDEPENDENT, OUTSIDE = [*PRINCIPAL, "det(R_i) != 0"], "hstack(U_i*R_i, U_j*R_j)"
SINES = "(I(apart) - diag(cosines).T*diag(cosines))"
ANGLED = "det(R_i)^2*det(R_j)^2*Product(1 - cosines[l]^2, (l, 1, apart))"
height = use(".height", shared_basis="U_i", T="R_i", F="U_j*R_j")
bases.claim(
    ".outside",
    chain(f"det({OUTSIDE}.T*{OUTSIDE})")
    .eq("det(R_i)^2*det((U_j*R_j).T*(U_j*R_j) - (U_j*R_j).T*U_i*U_i.T*(U_j*R_j))", uses=[height])
    .eq(f"det(R_i)^2*det(R_j.T*{SINES}*R_j)")
    .eq(f"det(R_i)^2*det(R_j)^2*det{SINES}")
    .eq(ANGLED, uses=[use(".sines", level=1)]),
    given=INDEPENDENT,
    note="If the subspaces do not meet, this is all of det FᵀF.",
)
WHOLE = f"hstack(shared_basis*T, shared_basis*J + {OUTSIDE})"
BLOCKS = [*BASE, *INDEPENDENT, f"shared_basis.T*{OUTSIDE} == Zero(shared, 2*apart)"]
bases.claim(
    ".volume",
    f"det({WHOLE}.T*{WHOLE}) == det(T)^2*{ANGLED}",
    given=BLOCKS,
    uses=[use(".height", F=f"shared_basis*J + {OUTSIDE}"), ".outside"],
)

# The bound on the error, with z_i and z_j for the two classes' signals.
ERROR, BOTH = "(1 - TV(z_i, z_j))/2", "F_i*F_i.T + F_j*F_j.T"
LOG_BOUND, TWICE = log_bound("F_i", "F_j", BOTH), f"det({BOTH} + 2*sigma^2*I(space))"
S_i, S_j = (f"(F_{x}*F_{x}.T + sigma^2*I(space))" for x in "ij")


def normal(F: str) -> list[str]:
    return [f"z_{x} ~ Normal(0, {F}_{x}*{F}_{x}.T + sigma^2*I(space))" for x in "ij"]


def of_axes(F_i: list[list[int]], F_j: list[list[int]]) -> Case:
    """A case whose bases are columns of the identity, with a signal for each."""
    z_i, z_j = (
        [[f"sqrt({1 + sum(row)})*{DRAW.format(n)}"] for n, row in enumerate(F, 1)]
        for F in (F_i, F_j)
    )
    return {
        "space joint": len(F_i),
        "own": len(F_i[0]),
        "F_i": F_i,
        "F_j": F_j,
        "z_i": z_i,
        "z_j": z_j,
    }


LINES = of_axes([[1], [0]], [[0], [1]]) | {"U_i": [[1], [0]], "U_j": [[0], [1]]}
LINES |= {"apart sigma level": 1, "F": [[1, 0], [0, 1]], "R_i R_j": [[1]], "cosines": [[0]]}
PLANES = of_axes([[1, 0], [0, 1], [0, 0]], [[1, 0], [0, 0], [0, 1]]) | {"shared": 1, "J": [[0, 0]]}
PLANES |= {"shared_basis": [[1], [0], [0]], "U_i": [[0], [1], [0]], "U_j": [[0], [0], [1]]}
signals = bases.section(case=LINES)
signals.claim(
    ".mean",
    f"pd{S_i} and det{S_i} > 0 and pd{S_j} and det{S_j} > 0"
    f" and {TWICE} > 0 and {TWICE} == 2^space*det(({S_i} + {S_j})/2)",
)
bound_13 = use("15", Sigma_i=S_i, Sigma_j=S_j, m1="space", m2=1, y_i="z_i", y_j="z_j")
BHATTACHARYYA = f"{ERROR} <= exp({LOG_BOUND})"
signals.claim(".bhattacharyya", BHATTACHARYYA, given=normal("F"), uses=[".mean", bound_13])


def leading(columns: str, volume: str) -> str:
    """The logarithm of the bound, if F has this many columns, and FᵀF has this determinant."""
    own = (f"log(det({x}.T*{x})) + sigma^2*trace(inverse({x}.T*{x}))" for x in ("F_i", "F_j"))
    powers = f"({columns} - own)*log(sigma) + (({columns})/2 - 1)*log(2)"
    return f"({powers} + ({' + '.join(own)})/4 - log({volume})/2)"


def joins(F: str) -> list[str]:
    return [*FULL_RANK[:2], f"pd({F}.T*{F})", f"{F}*{F}.T == {BOTH}"]


EXPONENT = leading("joint", "level")
joined = signals.section(given=[*joins("F"), "det(F.T*F) == level"])
joined.claim(".exponent", f"level > 0 and {LOG_BOUND} <= {EXPONENT}", uses=[".mean", ".grams"])
ORDERED = ["small <= exp(exponent)", "exponent <= larger"]
bases.claim(".monotone", "small <= exp(larger)", given=ORDERED)
monotone = use(".monotone", small=ERROR, exponent=LOG_BOUND, larger=EXPONENT)
joined.claim(
    ".error",
    f"level > 0 and {ERROR} <= exp{EXPONENT}",
    given=normal("F"),
    uses=[".exponent", ".bhattacharyya", monotone],
)
signals.claim(
    ".disjoint",
    f"{ERROR} <= exp{leading('2*apart', ANGLED)}",
    given=[*INDEPENDENT, *joins(OUTSIDE), *normal("F")],
    uses=[".outside", use(".error", F=OUTSIDE, level=ANGLED)],
    note="For subspaces that do not meet.",
)
signals.claim(
    "theorem2.repaired",
    f"{ERROR} <= exp{leading('shared + 2*apart', f'det(T)^2*{ANGLED}')}",
    given=[*BLOCKS, *joins(WHOLE), *normal("F")],
    uses=[
        *(".volume", use(".error", F=WHOLE, level=f"det(T)^2*{ANGLED}")),
        *(use(x, logical=False) for x in (".disjoint", "angles", "lemma4")),
    ],
    case=PLANES | {"T": [["sqrt(2)"]]},
    note="The error between two classes is at most cσ^d·exp(O(σ²)), with c from the principal "
    "angles. By theorem2.repaired.grams, no smaller c follows from the Bhattacharyya bound. It is "
    "for any subspaces, as in the paper's [33]. Its form in the factors' angles is tested, and we "
    "cannot compare it with the printed bound.",
)
