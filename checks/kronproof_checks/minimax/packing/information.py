"""The proof of Lemma 2: what the observations tell of the member, (104) to (107)."""

from kronproof import library, use
from kronproof_checks.minimax import channel
from kronproof_checks.minimax.channel import COVARIANCE, UNIFORM, general, ours
from kronproof_checks.minimax.setting import TOLD_X, beside, paper

TYPES = {"A Sigma": "matrix(width, width)", "Delta": "matrix(M, width)", "y": "vector(width)"}
claim = paper.section(vars=TYPES | {"of_A of_Sigma": "real[1..width]"}).claim

GIVEN_X = "MI(J; Ds[J]*X + W | X)"
paper.cited(
    "104.side",
    "The setting of Lemma 2, whose side information is T(X) = X",
    states=channel.named(f"information == {GIVEN_X}"),
    given=[TOLD_X, channel.named(UNIFORM[0])],
)
general.claim(
    "104",
    "MI(J; Z[J]) <= q",
    given=[
        *(UNIFORM[0], "independent(J, Z[l], (l, 1, count))"),
        channel.each_pair("finite_KL(Z[i], Z[j]) and KL(Z[i], Z[j]) <= q"),
    ],
    vars={"Z": "random vector(M, (l, 1, count))"},
    case={"Z": [[[0]]]},
    uses=[library.mixture(U="J", X="Z", n="count", d="M", t="q")],
    note="At a fixed X, where Z[l] has the law of the observations under D_l. The free l and l′ of "
    "(106) are read, as is usual, as the worst pair.",
)
general.claim(
    "105.gaussian",
    "KL(Z, Z2) == norm((D_l - D_rival)*y)^2/(2*sigma^2)",
    given=["Z ~ Normal(D_l*y, sigma^2*I(M))", "Z2 ~ Normal(D_rival*y, sigma^2*I(M))"],
    vars={"y": "vector(width)", "Z Z2": "random vector(M)"},
    case={"y": [[0]], "Z Z2": channel.NORMAL},
    note="One sample, whose coefficients are y.",
)
claim(
    "105", "norm(Delta*y)^2 == trace(Delta.T*Delta*y*y.T)", note="One sample, and Δ = D_l − D_l′."
)

claim("107.1", "trace(A*Sigma) <= Abs(trace(A*Sigma))")
paper.cited(
    "107.v",
    "von Neumann's trace inequality",
    note="|Tr AΣ| is at most the sum of the products of the singular values.",
)
claim(
    "107.w",
    "Sum(of_A[i]*of_Sigma[i], (i, 1, width)) <= of_Sigma[1]*Sum(of_A[i], (i, 1, width))",
    given=["All(of_A[i] >= 0 and 0 <= of_Sigma[i] <= of_Sigma[1], (i, 1, width))"],
    note="These are the singular values, in falling order.",
)
claim("107.4", "spectral_norm(Sigma)*nuclear_norm(A) == spectral_norm(Sigma)*trace(A)")
claim(
    "107",
    "trace(A*Sigma) <= spectral_norm(Sigma)*trace(A)",
    given=["psd(Sigma)"],
    uses=beside("107.1", "107.v", "107.w", "107.4"),
)

general.claim(
    "106.2",
    "Mean(norm(Delta*X)^2) == N*trace(Delta.T*Delta*Sigma)",
    given=COVARIANCE[:1],
    uses=beside("105"),
)
claim(
    "106.t",
    "trace(Delta.T*Delta*Sigma) <= spectral_norm(Sigma)*norm(Delta)^2",
    uses=[use("107", A="Delta.T*Delta")],
    note="One term of the sum over n. Line (u) puts (103) in it, and is the step 32.u.",
)

# For any class and any law of X, with the mean over X taken.
ours.claim(
    "106.power",
    "integrable(norm(Delta*X)^2) and Mean(norm(Delta*X)^2) <= N*Sigma_x*q",
    given=[*COVARIANCE, "norm(Delta)^2 <= q"],
    uses=["106.2", "106.t"],
)
# D_rival is any point from which the members are measured.
CLOSE = channel.each_member("norm(Ds[l] - D_rival)^2 <= q")
powers = use("106.power", Delta="Ds[l] - D_rival", for_all=channel.EACH_MEMBER)
average = use("20.average", {"losses[l]": "norm((Ds[l] - D_rival)*X)^2"}, q="N*Sigma_x*q")
ours.claim(
    "106.general",
    f"{GIVEN_X} <= N*Sigma_x*q/(2*sigma^2)",
    given=[*UNIFORM, channel.WHITE, "independent(J, X, W)", *COVARIANCE, CLOSE],
    uses=[powers, average, *beside("104", "105.gaussian")],
)

# Errata and repairs.
NOT_SEMIDEFINITE = {"width": 2, "A": [[1, 0], [0, -1]], "Sigma": [[1, 0], [0, 0]]}
paper.erratum(
    "107.4",
    "The singular values of A sum to its trace only if A is positive semidefinite, "
    "as the A of (106) is.",
    witness=NOT_SEMIDEFINITE,
    given=["psd(A)"],
)
paper.erratum(
    "107",
    "(107) is claimed for any square A. It needs A positive semidefinite, as the A of (106) is.",
    witness=NOT_SEMIDEFINITE,
    given=["psd(A)"],
)
