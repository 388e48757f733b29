"""Our constant for Theorem 2, whose own is lost: that of the Bhattacharyya bound.

F_i and F_j are the classes' bases D, with `own` columns in a space of `space` dimensions. Any basis
with the same D Dᵀ will do. F has `joint` independent columns, and F Fᵀ is the sum of both D Dᵀ.
"""

from functools import partial

from sympy import symbols

from kronproof import chain, use
from kronproof_checks.classification.setting import DRAW, Case, paper

paper.declare(*symbols("space own joint shared apart", integer=True, positive=True))
TYPES = {
    "F": "matrix(space, joint)",
    "G": "matrix(joint, joint)",
    "shared_basis": "matrix(space, shared)",
}
TYPES |= dict.fromkeys(("F_i", "F_j"), "matrix(space, own)") | {"cosines": "vector(apart)"}
TYPES |= dict.fromkeys(("U_i", "U_j"), "matrix(space, apart)") | {"J": "matrix(shared, 2*apart)"}
TYPES |= {"V": "matrix(space, 2*apart)", "S": "matrix(space, space)"}
TYPES |= {"T": "matrix(shared, shared)", "variance": "real", "level": "real"}
TYPES |= {"K": "matrix(joint, space)", "corner": "matrix(shared, joint)", "x": "vector(apart)"}
TYPES |= dict.fromkeys(("R_i", "R_j", "overlap"), "matrix(apart, apart)")
CASE: Case = dict.fromkeys(("own", "shared", "apart", "sigma", "variance"), 1) | {
    "space": 2,
    "joint": 2,
}
CASE |= dict.fromkeys(("F_i", "U_i"), ((1,), (0,))) | dict.fromkeys(("F_j", "U_j"), ((0,), (1,)))
CASE |= dict.fromkeys("FG", ((1, 0), (0, 1))) | dict.fromkeys(("T", "R_i", "R_j"), ((1,),))
CASE |= dict.fromkeys(("J", "cosines", "overlap"), ((0,),))
claim = partial(paper.claim, vars=TYPES, case=CASE)
identity = partial(paper.claim, vars=TYPES)


def log_det(F: str, size: str = "space", variance: str = "sigma^2") -> str:
    return f"log(det({F}*{F}.T + {variance}*I({size})))"


# A determinant with noise is its leading term, to within a factor exp(σ² tr (FᵀF)⁻¹).
LABEL = "theorem2.repaired"
identity(f"{LABEL}.multiple", "det(variance*G) == variance^joint*det(G)")
identity(f"{LABEL}.swap", "det(I(space) + F*K) == det(I(joint) + K*F)")
INNER = "(I(joint) + (F.T/variance)*F)"
claim(
    f"{LABEL}.sylvester",
    chain("det(F*F.T + variance*I(space))")
    .eq(
        "variance^space*det(I(space) + F*(F.T/variance))",
        uses=[use(f"{LABEL}.multiple", {"G": "I(space) + F*(F.T/variance)"})],
    )
    .eq(f"variance^space*det{INNER}", uses=[use(f"{LABEL}.swap", {"K": "F.T/variance"})])
    .eq(
        "variance^(space - joint)*det(F.T*F + variance*I(joint))",
        uses=[use(f"{LABEL}.multiple", {"G": INNER})],
    ),
    given=["variance > 0"],
)
claim(
    f"{LABEL}.columns",
    f"det(F*F.T + variance*I(space)) > 0 and det(F.T*F + variance*I(joint)) > 0 and "
    f"{log_det('F', variance='variance')}"
    " == (space - joint)*log(variance) + log(det(F.T*F + variance*I(joint)))",
    given=["variance > 0"],
    uses=[f"{LABEL}.sylvester"],
)
claim(
    f"{LABEL}.below",
    "det(G + variance*I(joint)) >= det(G) > 0",
    given=["variance > 0", "pd(G)"],
)
claim(
    f"{LABEL}.above",
    chain("log(det(G + variance*I(joint)))")
    .le("log(det(G)) + trace(inverse(G)*(G + variance*I(joint))) - joint")
    .eq("log(det(G)) + variance*trace(inverse(G))"),
    given=["variance > 0", "pd(G)"],
)


def excess(F: str, columns: str, variance: str) -> str:
    leading = f"(space - {columns})*log({variance}) + log(det({F}.T*{F}))"
    return f"({log_det(F, variance=variance)} - ({leading}))"


claim(
    f"{LABEL}.leading",
    f"det(F*F.T + variance*I(space)) > 0 and "
    f"0 <= {excess('F', 'joint', 'variance')} <= variance*trace(inverse(F.T*F))",
    given=["variance > 0", "pd(F.T*F)"],
    uses=[
        f"{LABEL}.columns",
        *(use(f"{LABEL}.{x}", {"G": "F.T*F"}) for x in ("below", "above")),
    ],
)

# So is the bound (13), whose logarithm is LOG_BOUND: Σ_i + Σ_j is F Fᵀ + 2σ²I.
SUM = log_det("F", variance="(2*sigma^2)")
LOG_BOUND = f"({log_det('F_i')} + {log_det('F_j')})/4 - ({SUM} - space*log(2))/2 - log(2)"
GRAMS = "(log(det(F_i.T*F_i)) + log(det(F_j.T*F_j)))/4 - log(det(F.T*F))/2"
LOG_LEADING = f"(joint - own)*log(sigma) + (joint/2 - 1)*log(2) + {GRAMS}"
claim(f"{LABEL}.logs", "log(sigma^2) == 2*log(sigma) and log(2*sigma^2) == log(2) + 2*log(sigma)")
LEADS = f"-sigma^2*trace(inverse(F.T*F)) <= {LOG_BOUND} - ({LOG_LEADING})"
LEADS += " <= sigma^2*(trace(inverse(F_i.T*F_i)) + trace(inverse(F_j.T*F_j)))/4"
FULL_RANK = ["pd(F_i.T*F_i)", "pd(F_j.T*F_j)", "pd(F.T*F)"]
claim(
    f"{LABEL}.grams",
    LEADS,
    given=FULL_RANK,
    uses=[
        f"{LABEL}.logs",
        use(f"{LABEL}.leading", {"variance": "2*sigma^2"}),
        *(
            use(f"{LABEL}.leading", {"F": F, "joint": "own", "variance": "sigma^2"})
            for F in ("F_i", "F_j")
        ),
    ],
)

# The determinant of FᵀF, by the principal angles. With W for `shared_basis`, and principal vectors
# U_i and U_j outside the intersection, D_i is [W T_i, W J_i + U_i R_i], up to a rotation. Then F is
# [W T, W J + (U_i R_i, U_j R_j)], with T Tᵀ = T_i T_iᵀ + T_j T_jᵀ.
identity(
    f"{LABEL}.base",
    "det(T.T*T) == det(T)^2 and inverse(T.T*T) == inverse(T)*inverse(T).T",
    given=["det(T) != 0"],
)
CORNER = "(T.T*shared_basis.T*F)"
identity(
    f"{LABEL}.height",
    chain("det(hstack(shared_basis*T, F).T*hstack(shared_basis*T, F))")
    .eq(f"det(vstack(hstack(T.T*T, {CORNER}), hstack({CORNER}.T, F.T*F)))")
    .eq(
        f"det(T.T*T)*det(F.T*F - {CORNER}.T*inverse(T.T*T)*{CORNER})",
        uses=[f"{LABEL}.base"],
    )
    .eq("det(T)^2*det(F.T*F - F.T*shared_basis*shared_basis.T*F)", uses=[f"{LABEL}.base"]),
    given=["orthonormal(shared_basis)", "det(T) != 0"],
    note="A Gram determinant is the squared volume of a base, times that of the heights above it.",
)
PRINCIPAL = ["orthonormal(U_i)", "orthonormal(U_j)", "U_i.T*U_j == diag(cosines)"]
SINES, OUTSIDE = "Product(1 - cosines[l]^2, (l, 1, apart))", "hstack(U_i*R_i, U_j*R_j)"
SQUARED_SINES = "(I(apart) - diag(cosines).T*diag(cosines))"
DIAGONAL = "level*ones(apart) - hadamard(cosines, cosines)"
identity(
    f"{LABEL}.sines",
    chain("det(level*I(apart) - diag(cosines).T*diag(cosines))")
    .eq(f"det(diag({DIAGONAL}))")
    .eq(
        "Product(level - cosines[l]^2, (l, 1, apart))",
    ),
)
INDEPENDENT = [*PRINCIPAL, "det(R_i) != 0"]
claim(
    f"{LABEL}.outside",
    chain(f"det({OUTSIDE}.T*{OUTSIDE})")
    .eq(
        "det(R_i)^2*det((U_j*R_j).T*(U_j*R_j) - (U_j*R_j).T*U_i*U_i.T*(U_j*R_j))",
        uses=[use(f"{LABEL}.height", {"shared_basis": "U_i", "T": "R_i", "F": "U_j*R_j"})],
    )
    .eq(f"det(R_i)^2*det(R_j.T*{SQUARED_SINES}*R_j)")
    .eq(
        f"det(R_i)^2*det(R_j)^2*det{SQUARED_SINES}",
    )
    .eq(f"det(R_i)^2*det(R_j)^2*{SINES}", uses=[use(f"{LABEL}.sines", {"level": 1})]),
    given=INDEPENDENT,
    note="If the subspaces do not meet, this is all of det FᵀF.",
)
MEETING: Case = {"space": 3, "own": 2, "joint": 3, "T": [["sqrt(2)"]], "J": [[0, 0]]}
MEETING |= {"shared_basis": [[1], [0], [0]], "U_i": [[0], [1], [0]], "U_j": [[0], [0], [1]]}
MEETING |= {
    "F_i": [[1, 0], [0, 1], [0, 0]],
    "F_j": [[1, 0], [0, 0], [0, 1]],
    "V": [[0, 0], [1, 0], [0, 1]],
}
MEETING |= {"F": [["sqrt(2)", 0, 0], [0, 1, 0], [0, 0, 1]]}
meeting = partial(claim, case=CASE | MEETING)
WHOLE, ACROSS = (
    "hstack(shared_basis*T, shared_basis*J + {0})",
    "shared_basis.T*{0} == Zero(shared, 2*apart)",
)
meeting(
    f"{LABEL}.inside",
    f"det({WHOLE}.T*{WHOLE}) == det(T)^2*det(V.T*V)".format("V"),
    given=["orthonormal(shared_basis)", "det(T) != 0", ACROSS.format("V")],
    uses=[use(f"{LABEL}.height", {"F": "shared_basis*J + V"})],
)
BLOCKS = ["orthonormal(shared_basis)", "det(T) != 0", *INDEPENDENT, ACROSS.format(OUTSIDE)]
VOLUME = f"det({WHOLE}.T*{WHOLE}) == det(T)^2*det(R_i)^2*det(R_j)^2*{SINES}".format(OUTSIDE)
meeting(
    f"{LABEL}.volume",
    VOLUME,
    given=BLOCKS,
    uses=[use(f"{LABEL}.inside", {"V": OUTSIDE}), f"{LABEL}.outside"],
)

# The bound on the error, with z_i and z_j for the two classes' signals.
SIGNALS = dict.fromkeys(("z_i", "z_j"), "random vector(space)")
ERROR = "(1 - TV(z_i, z_j))/2"


def normal(*bases: str) -> list[str]:
    laws = (f"Normal(0, {F}*{F}.T + sigma^2*I(space))" for F in bases)
    return [f"{signal} ~ {law}" for signal, law in zip(SIGNALS, laws, strict=True)]


def with_signals(case: Case, *bases: str) -> Case:
    """The case, whose bases are columns of the identity, with a signal for each."""
    draws = [DRAW.format(row) for row in range(1, case["space"] + 1)]
    return case | {
        signal: [[f"sqrt({1 + sum(row)})*{x}"] for row, x in zip(case[F], draws, strict=True)]
        for signal, F in zip(SIGNALS, bases, strict=True)
    }


def log_bound(first: str, second: str, both: str) -> str:
    """The logarithm of the bound (13), where `both` is the sum of the two F Fᵀ."""
    mean = f"log(det({both} + 2*sigma^2*I(space))) - space*log(2)"
    return f"({log_det(first)} + {log_det(second)})/4 - ({mean})/2 - log(2)"


on_signals = partial(paper.claim, vars=TYPES | SIGNALS, case=with_signals(CASE, "F_i", "F_j"))
BOTH = "F_i*F_i.T + F_j*F_j.T"
COVARIANCES = {f"Sigma_{x}": f"(F_{x}*F_{x}.T + sigma^2*I(space))" for x in "ij"}
DETERMINANTS = {f"det_{x}": f"det{COVARIANCES[f'Sigma_{x}']}" for x in "ij"}
DETERMINANTS["det_mean"] = f"det(({' + '.join(COVARIANCES.values())})/2)"
TWICE = f"det({BOTH} + 2*sigma^2*I(space))"
claim(
    f"{LABEL}.mean",
    " and ".join(f"pd{x} and det{x} > 0" for x in COVARIANCES.values())
    + f" and {TWICE} > 0 and {TWICE} == 2^space*{DETERMINANTS['det_mean']}",
    uses=[use(f"{LABEL}.multiple", {"G": DETERMINANTS["det_mean"][3:], "variance": 2})],
)
on_signals(
    f"{LABEL}.bhattacharyya",
    f"{ERROR} <= exp({log_bound('F_i', 'F_j', BOTH)})",
    given=normal("F_i", "F_j"),
    uses=[
        f"{LABEL}.mean",
        use("15", COVARIANCES | {"m1": "space", "m2": 1, "y_i": "z_i", "y_j": "z_j"}),
    ],
)


def leading(F: str, columns: str, volume: str) -> tuple[str, list[str]]:
    """The bound, if FᵀF has this determinant, and what it asks of F."""
    own = (f"log(det({x}.T*{x})) + sigma^2*trace(inverse({x}.T*{x}))" for x in ("F_i", "F_j"))
    powers = f"({columns} - own)*log(sigma) + (({columns})/2 - 1)*log(2)"
    bound = f"{ERROR} <= exp({powers} + ({' + '.join(own)})/4 - log({volume})/2)"
    ranks = [*FULL_RANK[:2], f"pd({F}.T*{F})"]
    return bound, [*ranks, f"{F}*{F}.T == {BOTH}", *normal("F_i", "F_j")]


bound, needs = leading("F", "joint", "level")
EXPONENT = bound.removeprefix(f"{ERROR} <= exp")
claim(
    f"{LABEL}.exponent",
    f"level > 0 and {log_bound('F_i', 'F_j', BOTH)} <= {EXPONENT}",
    given=[*needs[:-2], "det(F.T*F) == level"],
    uses=[f"{LABEL}.mean", f"{LABEL}.grams"],
    case=CASE | {"level": 1},
)
monotone = {"small": ERROR, "exponent": log_bound("F_i", "F_j", BOTH), "larger": EXPONENT}
paper.claim(
    f"{LABEL}.monotone",
    "small <= exp(larger)",
    given=["small <= exp(exponent)", "exponent <= larger"],
    vars=dict.fromkeys(monotone, "real"),
)
on_signals(
    f"{LABEL}.error",
    f"level > 0 and {bound}",
    given=[*needs, "det(F.T*F) == level"],
    uses=[f"{LABEL}.exponent", f"{LABEL}.bhattacharyya", use(f"{LABEL}.monotone", monotone)],
    case=with_signals(CASE | {"level": 1}, "F_i", "F_j"),
)
ANGLED = f"det(R_i)^2*det(R_j)^2*{SINES}"
bound, needs = leading(OUTSIDE, "2*apart", ANGLED)
on_signals(
    f"{LABEL}.disjoint",
    bound,
    given=[*INDEPENDENT, *needs],
    uses=[f"{LABEL}.outside", use(f"{LABEL}.error", {"F": OUTSIDE, "level": ANGLED})],
    note="For subspaces that do not meet.",
)
BASIS, ANGLED = WHOLE.format(OUTSIDE), f"det(T)^2*{ANGLED}"
bound, needs = leading(BASIS, "shared + 2*apart", ANGLED)
on_signals(
    LABEL,
    bound,
    given=[*BLOCKS, *needs],
    uses=[
        f"{LABEL}.volume",
        use(f"{LABEL}.error", {"F": BASIS, "level": ANGLED}),
        *(use(x, logical=False) for x in (f"{LABEL}.disjoint", "angles", "lemma4")),
    ],
    case=with_signals(CASE | MEETING, "F_i", "F_j"),
    note="The error between two classes is at most cσ^d·exp(O(σ²)), with c from the principal "
    f"angles. By {LABEL}.grams, no smaller c follows from the Bhattacharyya bound. It is for any "
    "subspaces, as in the paper's [33]. Its form in the factors' angles is tested, and we cannot "
    "compare it with the printed bound.",
)
