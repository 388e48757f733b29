"""The proof of Lemma 4: covariances on a random support are close, (116)."""

import numpy as np

from kronproof import chain, use
from kronproof_checks.minimax.setting import beside, each_mode, paper
from kronproof_checks.minimax.sparse import expansion
from kronproof_checks.minimax.sparse.expansion import BY_FACTORS, claim, factored, over_pairs
from kronproof_checks.minimax.sparse.khatri_rao import PICKS, repeated
from kronproof_checks.minimax.sums import by_size

NUMBERS = [*expansion.RANGES, "amplitude <= 1"]
SUPPORT = [each_mode("used[k] <= s"), each_mode("selection(T[k])"), f"orthonormal({PICKS})"]
SETTING = [*NUMBERS, *SUPPORT, expansion.ISOMETRIC, *expansion.LENGTHS]
DIRECTION_NORM = "(sqrt(s)*length)"


def binomial_sum(last: str = "K - 1", total: str = "K") -> str:
    return f"Sum(binomial(K, j)*rip_norm^j*amplitude^({total} - j), (j, 0, {last}))"


listed = "spectral_norm(R[k]*T[k])", "spectral_norm(E[k]*T[k])"
others, whole = factored(*listed), factored(*listed, "(i, 0, 2^K - 1)")
LINE_C = f"2*{others}*{whole} + 2*{others}*{others}"
others, whole = expansion.weighted_sum(DIRECTION_NORM), expansion.weighted_sum(DIRECTION_NORM, "K")
LINE_D = f"2*{others}*{whole} + 2*(eta0*rip_norm)^K*{others}"
LINE_E = f"2*{binomial_sum()}*{binomial_sum('K')} + 2*rip_norm^K*{binomial_sum()}"
LINE_5 = f"2*amplitude*{binomial_sum(total='K - 1')}*({binomial_sum('K')} + rip_norm^K)"
COUNT = "Sum(binomial(K, j), (j, 0, K))"
LINE_F = f"2*amplitude*rip_norm^(K - 1)*{COUNT}*((rip_norm + 1)^K + rip_norm^K)"
LINE_7 = "2*amplitude*rip_norm^(K - 1)*2^K*((3/2)^K*2^K + (3/2)^K)"
CONCLUSION = "3^(2*K + 1)*amplitude"

expansion.first_link("116.b", repeated, [], "113")
LINE_B = f"2*{over_pairs(*expansion.by_terms(repeated))}"
claim("116.c", f"{LINE_B} <= {LINE_C}", given=SETTING, uses=beside("114"))
claim(
    "116.d", f"{LINE_C} == {LINE_D}", given=SETTING, uses=beside("115.reference", "115.directions")
)
numbers = expansion.smallest.section("116", given=NUMBERS)
numbers.claim(".e", f"{LINE_D} <= {LINE_E}", uses=[".e.first", ".e.second"])
claim("116.5", f"{LINE_E} == {LINE_5}")
numbers.claim(".f", f"{LINE_5} <= {LINE_F}", uses=[".f.first"])
numbers.claim(".7", f"{LINE_F} <= {LINE_7}")
numbers.claim(".8", f"{LINE_7} <= {CONCLUSION}")
LAST_LINES = ["116.e", "116.5", "116.f", "116.7", "116.8"]
claim(
    "116",
    f"{expansion.spread(repeated)} <= {CONCLUSION}",
    given=[*SETTING, expansion.is_the_larger(repeated)],
    uses=["116.b", "116.c", "116.d", *LAST_LINES],
)

# Ours: the sums of lines (e) and (f), one by one.
ours = numbers.section(provenance="ours").claim
terms = expansion.term_by_term(
    f"binomial(K, j)*eta0^j*nu0^(K - j)*rip_norm^j*{DIRECTION_NORM}^(K - j)",
    "binomial(K, j)*rip_norm^j*amplitude^(K - j)",
)
ours(".e.first", f"{others} <= {binomial_sum()}", uses=[terms])
ours(".e.second", f"{whole} <= {binomial_sum('K')}")
terms = expansion.term_by_term(
    "binomial(K, j)*rip_norm^j*amplitude^(K - 1 - j)", "binomial(K, j)*rip_norm^(K - 1)"
)
ours(".f.first", f"{binomial_sum(total='K - 1')} <= rip_norm^(K - 1)*{COUNT}", uses=[terms])


# Errata and repairs: each factor's norm is taken on its different columns.
def no_repeats(size: int) -> dict[str, object]:
    """Two factors, in each of which all the columns are orthonormal."""
    basis = np.eye(size + 1, dtype=int)
    numbers = {"K": 2, "s": size, "eta0": "84/85", "nu0": "13/85", "length": 1}
    each = {"m": size + 1, "used": size, "T": basis[1:, 1:], "R": basis[:, :-1]}
    each |= {"E": basis[:, 1:], "E2": -basis[:, 1:]}
    return numbers | {"rip_norm": "sqrt(3/2)"} | {name: [x, x] for name, x in each.items()}


HEAD, PARTS = f"eta0^K*{expansion.block('R[k]')}", expansion.by_parts(repeated)
matrices = {"rest": f"({expansion.block(expansion.factor())} - {HEAD})", "head": f"({HEAD})"}
for (name, matrix), norm in zip(matrices.items(), PARTS, strict=True):
    picked = chain(norm).eq(f"spectral_norm({matrix}*{PICKS})", uses=beside("111"))
    claim(f"116.c.repaired.{name}", picked.le(f"spectral_norm{matrix}"), given=SUPPORT[2:])
paper.erratum(
    "116.c",
    "The second sum runs over 𝐢 ≠ 0 where the one term 𝐢 = 0 belongs. Line (d) has it right.",
    kind="typo",
    witness=no_repeats(1),
    at_scale=no_repeats(5),
    repair=f"{over_pairs(*PARTS)} <= {over_pairs(*BY_FACTORS)}",
    given=[f"orthonormal({PICKS})"],
    uses=["116.c.repaired.rest", "116.c.repaired.head", "122.1.others"],
)

SHORT = each_mode(f"spectral_norm(E[k]) <= {DIRECTION_NORM}")
BY_BOUNDS, BY_115 = (others, "(eta0*rip_norm)^K"), [expansion.ISOMETRIC, SHORT]
line_d = expansion.smallest.section("116.d.repaired").claim
line_d(
    ".norms",
    f"{factored('f[k]', 'g[k]')} <= {factored('rip_norm', 'b')}",
    given=[each_mode("0 <= f[k] <= rip_norm"), each_mode("0 <= g[k] <= b")],
    vars={"f g": "real[1..K]", "b": "real"},
)
norms = {"f[k]": "spectral_norm(R[k])", "g[k]": "spectral_norm(E[k])", "b": DIRECTION_NORM}
line_d(".rest", f"0 <= {BY_FACTORS[0]} <= {others}", given=BY_115, uses=[use(".norms", norms)])
by_rip = by_size("spectral_norm(R[k])", "rip_norm")
line_d(".head", f"{BY_FACTORS[1]} <= {BY_BOUNDS[1]}", given=BY_115[:1], uses=by_rip)
paper.erratum(
    "116.d",
    "(115) gives an inequality and no equality, and only for columns that do not repeat.",
    witness=no_repeats(1),
    at_scale=no_repeats(5),
    repair=f"2*{over_pairs(*BY_FACTORS)} <= {LINE_D}",
    given=BY_115,
    uses=["116.d.repaired.rest", "116.d.repaired.head", "116.d.repaired.whole"],
)
line_d(".whole", f"{LINE_D} == 2*{over_pairs(*BY_BOUNDS)}")

LENGTHS = [SUPPORT[0], expansion.LENGTHS[0]]
claim("116.repaired.directions", SHORT, given=LENGTHS, uses=beside("115.directions"))
each = [use(x, E=E) for x in ("116.c", "116.d", "116.repaired.directions") for E in ("E", "E2")]
each += [expansion.triangle(repeated), *beside("115.reference")]
paper.repair("116", given=SETTING, uses=[*each, *LAST_LINES])
