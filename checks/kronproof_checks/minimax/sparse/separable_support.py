"""The proof of Lemma 5: covariances on a separable support, (119) to (122). used[k] is s_k."""

import numpy as np

from kronproof import chain
from kronproof_checks.minimax.setting import beside, each_mode, paper
from kronproof_checks.minimax.sparse import expansion
from kronproof_checks.minimax.sparse.covariance import WRONG_IDENTITY, covariance, gaussian_sum
from kronproof_checks.minimax.sparse.expansion import block, claim, ours, over_pairs

paper.declare(S_="matrix(p[k], used[k], (k, 1, K))")  # it picks the columns 𝒮_k of factor k
SUBDICTIONARY, RESTRICTED = f"{block('D0[k]')}*{block('S_[k]')}", block("D0[k]*S_[k]")
LAW = gaussian_sum(SUBDICTIONARY, "rows")

claim("119", f"{SUBDICTIONARY} == {RESTRICTED}")
claim("120", f"{LAW} == {covariance(RESTRICTED, 's')}", uses=beside("119"))
claim(
    "121.reference",
    each_mode("spectral_norm(D0[k]*S_[k]) <= sqrt(3/2)"),
    given=[*map(each_mode, ("rip(D0[k], used[k], 1/2)", "selection(S_[k])", "orthonormal(S_[k])"))],
)
claim(
    "121.directions",
    each_mode("spectral_norm(E[k]) <= sqrt(used[k])*length"),
    given=expansion.LENGTHS[:1],
)

BLOCK_SIZE = "s == Product(used[k], (k, 1, K))"
NUMBERS = [*expansion.RANGES, "nu0*length <= 1"]  # ε′/r² ≤ 1, by (47)
SETTING = [*NUMBERS, BLOCK_SIZE, expansion.ISOMETRIC, *expansion.LENGTHS]
OTHERS = expansion.weighted_sum("length")
WHOLE = "Sum(binomial(K, j)*(eta0*rip_norm)^j, (j, 0, K))"
FIRST, SECOND = (f"Sum(binomial(K, j)*rip_norm^j, (j, 0, {last}))" for last in ("K - 1", "K"))
LINE_2 = over_pairs(*expansion.BY_FACTORS)
LINE_A = f"2*sqrt(s)*({OTHERS}*{WHOLE} + (eta0*rip_norm)^K*{OTHERS})"
LINE_B = f"2*amplitude*{FIRST}*({SECOND} + rip_norm^K)"
LINE_C = "2*amplitude*((rip_norm + 1)^K - rip_norm^K)*((rip_norm + 1)^K + rip_norm^K)"

expansion.first_link("122.1", block, [BLOCK_SIZE], "120.repaired")
claim("122.2", f"{over_pairs(*expansion.by_terms(block))} == {LINE_2}")
claim(
    "122.a",
    f"2*{LINE_2} <= {LINE_A}",
    given=SETTING,
    uses=beside("121.reference", "121.directions"),
)

terms = expansion.term_by_term(
    "binomial(K, j)*(eta0*rip_norm)^j*(nu0*length)^(K - j)", "binomial(K, j)*rip_norm^j*nu0*length"
)
ours("122.b.first", f"{OTHERS} <= nu0*length*{FIRST}", given=NUMBERS, uses=[terms])
claim(
    "122.b",
    chain(LINE_A)
    .le(f"2*sqrt(s)*{OTHERS}*({SECOND} + rip_norm^K)")
    .le(LINE_B, uses=["122.b.first"]),
    given=NUMBERS,
)
ours("122.c.sum", f"{FIRST} == {SECOND} - rip_norm^K")
claim(
    "122.c",
    chain(LINE_B).eq(LINE_C, uses=["122.c.sum"]).le("3^(2*K + 1)*amplitude"),
    given=expansion.RANGES[1:],
)
claim(
    "122",
    f"{expansion.spread(block)} <= 3^(2*K + 1)*amplitude",
    given=[*SETTING, expansion.is_the_larger(block)],
    uses=["122.1", "122.2", "122.a", "122.b", "122.c"],
)

# Errata. The repaired Lemma 5 goes by Frobenius norms in place of (122).
paper.erratum(
    "120",
    WRONG_IDENTITY,
    kind="typo",
    witness={"K": 2, "m p": [2, 2], "used": [1, 1], "s sigma sigma_a": 1}
    | {"D0": [[[1, 0], [0, 1]]] * 2, "S_": [[[1], [0]]] * 2},
    repair=f"{LAW} == {covariance(RESTRICTED, 'rows')}",
)
basis = np.eye(5, dtype=int)
each = {"m": 5, "used": 4, "R": basis[:, :4], "E": basis[:, [4] * 4], "E2": basis[:, [3, 0, 1, 2]]}
paper.erratum(
    "122.a",
    "The bound on the second sum needs s_k ε′/r² ≤ 1 for each k, and (47) gives only ε′/r² ≤ 1.",
    witness={"K": 2, "s": 16, "eta0": "sqrt(0.19)", "nu0": "0.9", "length": 1}
    | {"rip_norm": "sqrt(3/2)"}
    | {name: [x, x] for name, x in each.items()},
)
