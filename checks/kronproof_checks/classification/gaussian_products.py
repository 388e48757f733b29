"""The volume of G F over that of F, for a normal matrix G and an independent F.

For a fixed f, G times an orthonormal basis of f is normal again. Fubini's theorem does the rest.
"""

from functools import partial

from kronproof import Use, chain, use
from kronproof_checks.classification import gaussian_matrices
from kronproof_checks.classification.setting import draws, paper
from kronproof_checks.classification.textbook import GAUSSIAN, MATRICES, full_rank, normal

TYPES = MATRICES | {"F": "random matrix(width, size)", "f": "matrix(width, size)"}
TYPES |= {"K": "matrix(rows, width)", "P": "matrix(width, width)"}
TYPES |= dict.fromkeys("QR", "matrix(size, size)") | dict.fromkeys("abc", "random real")
CASE = gaussian_matrices.CASE | {"F": draws(1, 1), "f": [[1]], "K": [[1], [0]], "R": [[1]]}
claim = partial(paper.claim, vars=TYPES, case=CASE, provenance="ours")
TALL, LEVEL = [*GAUSSIAN, "size <= width"], gaussian_matrices.LEVEL("size")


def volume(F: str) -> str:
    return f"det(({F}).T*({F}))"


# On any matrices.
ROOT, FULL = "inverse(sqrtm(f.T*f))", "pd(f.T*f)"
claim("gaussian.definite", FULL, given=[f"{volume('f')} > 0"])
claim("gaussian.polar", f"orthonormal(f*{ROOT})", given=[FULL])
claim("gaussian.congruence", "det(R.T*Q*R) == det(Q)*det(R)^2")
claim(
    "gaussian.basis",
    f"{volume('f')} > 0 and {volume(f'K*(f*{ROOT})')} == {volume('K*f')}/{volume('f')}",
    given=[FULL],
    uses=[
        "gaussian.polar",
        *(use("gaussian.congruence", {"R": ROOT, "Q": Q}) for Q in ("f.T*f", "(K*f).T*(K*f)")),
    ],
)
claim("gaussian.columns", chain("rank(f)").eq("rank(f.T*f)").eq("size"), given=[FULL])
claim("gaussian.inner", "pd(f.T*P*f)", given=["pd(P)", FULL], uses=["gaussian.columns"])
claim(
    "gaussian.product",
    f"pd((K*f).T*(K*f)) and {volume('K*f')} > 0",
    given=["pd(K.T*K)", FULL],
    uses=[use("gaussian.inner", {"P": "K.T*K"})],
)

# The loss of volume, which is taken to be under the level t where it is not defined.
LOSS = "If({a} > 0 and {b} > 0, -log({b}/{a}), {t} - 1)"
claim(
    "gaussian.same",
    f"Prob({LOSS.format(a='a', b='b', t='t')} >= t) == Prob(-log(c) >= t)",
    given=["a > 0", "c > 0", "c == b/a"],
)


def loss(G: str, F: str) -> str:
    return LOSS.format(a=volume(F), b=volume(f"{G}*{F}"), t=LEVEL)


def as_ratio(F: str, ratio: str) -> Use:
    return use("gaussian.same", {"a": volume(F), "b": volume(f"G*{F}"), "c": ratio, "t": LEVEL})


IMAGE = {"V": "vec(G*f)", "W": "vec(G)", "K": "kron(f.T, I(rows))", "T": "v*I(rows*size)"}
IMAGE |= {"S": "v*I(rows*width)", "rows": "rows*size", "width": "rows*width"}
claim(
    "gaussian.turned",
    normal("G*f", "rows*size", "v"),
    given=[*GAUSSIAN, "orthonormal(f)"],
    uses=[use("textbook.image", IMAGE)],
)
RARE, TURNED = f"Prob({loss('G', 'f')} >= {LEVEL}) <= 6/size", f"G*(f*{ROOT})"
claim(
    "gaussian.full",
    RARE,
    given=[*TALL, FULL],
    uses=[
        *("gaussian.polar", use("gaussian.turned", {"f": f"f*{ROOT}"})),
        *(use("gaussian.basis", {"K": "G"}), as_ratio("f", volume(TURNED))),
        use("gaussian.volume.tail", {"G": TURNED}),
    ],
)
claim("gaussian.fixed", RARE, given=TALL, uses=["gaussian.full", "gaussian.definite"])
arguments = "(K, matrix(rows, width)), (R, matrix(1, 1)), (f, matrix(width, size))"
FUBINI = {"U": "G", "V": "Zero(1, 1)", "W": "F", "t": LEVEL, "p": "6/size"}
FUBINI["f"] = f"Lambda({loss('K', 'f')}, {arguments})"
RATIO = f"{volume('G*F')}/{volume('F')}"
claim(
    "gaussian.ratio.tail",
    f"{full_rank('F')} and {full_rank('(G*F)')} and Prob(-log({RATIO}) >= {LEVEL}) <= 6/size",
    given=[*TALL, "independent(G, F)", normal("F", "width*size")],
    uses=[
        *("gaussian.volume.tail", use("gaussian.volume.tail", {"G": "F", "v": 1})),
        *(use("gaussian.product", {"K": "G", "f": "F"}), as_ratio("F", RATIO)),
        *(use("gaussian.fixed", for_any=["f"]), use("textbook.fubini", FUBINI)),
    ],
)
