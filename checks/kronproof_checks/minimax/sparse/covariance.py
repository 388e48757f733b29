"""The proof of Lemma 4: two covariances, (108), (109), (117), and one term of (110) and (118).

F and G are the subdictionaries D_(l,S) and D_(l′,S).
"""

from kronproof import Use, use
from kronproof_checks.minimax.setting import beside, paper

TYPES = {"F G": "matrix(M, s)", "D": "matrix(M, width)", "S": "matrix(width, s)"}
two = paper.section(
    vars=TYPES | {"x": "vector(width)", "noise": "vector(M)"},
    case={"M s sigma sigma_a": 1, "F G": [[1]]},
)
claim = two.claim


def covariance(F: str = "F", size: str = "M") -> str:
    """Σ_(n,l), (109)."""
    return f"(sigma_a^2*{F}*{F}.T + sigma^2*I({size}))"


def difference(F: str = "F", G: str = "G") -> str:
    return f"({covariance(F)} - {covariance(G)})"


def inverse_difference(F: str = "F", G: str = "G") -> str:
    return f"(inverse{covariance(F)} - inverse{covariance(G)})"


def twice_jeffreys(F: str = "F", G: str = "G") -> str:
    """The trace of (110) with its sign put right: twice the sum of both divergences."""
    return f"trace({inverse_difference(G, F)}*{difference(F, G)})"


def norms(F: str = "F", G: str = "G") -> str:
    """The second line of (110), for one sample and one pair."""
    apart = difference(F, G)
    return f"rank{apart}*spectral_norm{inverse_difference(F, G)}*spectral_norm{apart}"


def gaussian_sum(F: str, size: str) -> str:
    """The covariance of (108), which is a matrix times a standard Gaussian vector, by (38)."""
    mixing = f"hstack(sigma_a*{F}, sigma*I({size}))"
    return f"{mixing}*{mixing}.T"


paper.definition("38", "The nonzero coefficients are independent Gaussians of variance σ_a².")
paper.definition("39", "RIP(s, δ): ‖Dx‖² is within δ‖x‖² of ‖x‖² whenever ‖x‖₀ ≤ s.")
claim(
    "108",
    "D*x + noise == (D*S)*(S.T*x) + noise",
    given=["selection(S)", "orthonormal(S)", "S*S.T*x == x"],
    note="S picks the columns of the support.",
)
claim("109", f"{gaussian_sum('F', 'M')} == {covariance('F', 's')}", uses=[*beside("108"), "38"])

UNIT = ["unit_columns(F)", "unit_columns(G)"]
TRACE = f"trace({inverse_difference()}*{difference()})"
claim(
    "110.2",
    f"Abs({TRACE}) <= {norms()}",
    note="One term. The rank that stands outside the sums is the largest over n, l and l′.",
)
claim("110.rank", f"rank{covariance()} <= s")
claim("110.difference", f"rank{difference()} <= 2*s", uses=beside("110.rank"))

INVERSE, INVERSE2 = (f"spectral_norm(inverse{covariance(D)})" for D in "FG")
APART, INVERSES_APART = f"spectral_norm{difference()}", f"spectral_norm{inverse_difference()}"
claim("117.noise", f"{INVERSE} <= 1/sigma^2")
BY_THE_NOISE: list[str | Use] = ["117.noise", use("117.noise", F="G")]
claim(
    "117.1",
    f"{INVERSES_APART} <= 2*{INVERSE}^2*{APART}",
    given=[f"{INVERSE} == 1/sigma^2"],
    uses=BY_THE_NOISE,
    case={"F": [[0]]},
    note="The hypothesis holds whenever s < m. The outer inequality does without it.",
)
claim("117.2", f"2*{INVERSE}^2*{APART} <= 2/sigma^4*{APART}", uses=["117.noise"])
claim("117", f"{INVERSES_APART} <= 2/sigma^4*{APART}", uses=BY_THE_NOISE)
claim(
    "118.1",
    f"{norms()} <= 4*s/sigma^4*{APART}^2",
    uses=["110.difference", "117"],
    note="One term of the sum over n, l and l′.",
)

# Errata and repairs.
WRONG_IDENTITY = "The noise has m entries, so its covariance is σ²I_m and not σ²I_s."
ONE_ATOM = {"M": 2, "s": 1, "F": [[1], [0]], "sigma": 1, "sigma_a": 1}
paper.erratum(
    "109",
    WRONG_IDENTITY,
    kind="typo",
    witness=ONE_ATOM,
    repair=f"{gaussian_sum('F', 'M')} == {covariance()}",
)
paper.erratum(
    "110.rank",
    "A covariance with noise has the full rank m. It is the part without noise whose rank is at "
    "most s, which is all that the difference needs.",
    witness=ONE_ATOM,
    repair=f"rank({covariance()} - sigma^2*I(M)) <= s",
)
