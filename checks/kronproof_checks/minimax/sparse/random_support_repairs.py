"""The errata of (116), and its repair: each factor's norm is taken on its different columns."""

import numpy as np

from kronproof import chain, use
from kronproof_checks.minimax.packing.directions import by_size
from kronproof_checks.minimax.setting import each_mode, paper
from kronproof_checks.minimax.sparse import expansion
from kronproof_checks.minimax.sparse import random_support as printed
from kronproof_checks.minimax.sparse.expansion import (
    BY_FACTORS,
    ISOMETRIC,
    block,
    by_parts,
    claim,
    factored,
    growing,
    over_pairs,
)
from kronproof_checks.minimax.sparse.khatri_rao import PICKS, repeated


def no_repeats(size: int) -> dict[str, object]:
    """Two factors, in each of which all the columns are orthonormal."""
    basis = np.eye(size + 1, dtype=int)
    numbers = {"K": 2, "s": size, "eta0": "84/85", "nu0": "13/85", "length": 1}
    each = {"m": size + 1, "used": size, "T": basis[1:, 1:], "R": basis[:, :-1]}
    each |= {"E": basis[:, 1:], "E2": -basis[:, 1:]}
    return numbers | {"rip_norm": "sqrt(3/2)"} | {name: [x, x] for name, x in each.items()}


HEAD = f"eta0^K*{block('R[k]')}"
matrices = {"rest": f"({block(expansion.factor())} - {HEAD})", "head": f"({HEAD})"}
for (name, whole), norm in zip(matrices.items(), by_parts(repeated), strict=True):
    claim(
        f"116.c.repaired.{name}",
        chain(norm)
        .eq(f"spectral_norm({whole}*{PICKS})", uses=[use("111", logical=False)])
        .le(f"spectral_norm{whole}"),
        given=[f"orthonormal({PICKS})"],
    )
claim(
    "116.c.repaired.blocks",
    f"{by_parts(block)[0]} <= {BY_FACTORS[0]} and {by_parts(block)[1]} <= {BY_FACTORS[1]}",
    uses=["122.1.others"],
)
paper.erratum(
    "116.c",
    "The second sum runs over 𝐢 ≠ 0 where the one term 𝐢 = 0 belongs. Line (d) has it right.",
    kind="typo",
    witness=no_repeats(1),
    at_scale=no_repeats(5),
    repair=f"{over_pairs(*by_parts(repeated))} <= {over_pairs(*BY_FACTORS)}",
    given=[f"orthonormal({PICKS})"],
    uses=[
        *(f"116.c.repaired.{name}" for name in ("rest", "head", "blocks")),
        growing(by_parts(repeated), BY_FACTORS),
    ],
)

SHORT = each_mode(f"spectral_norm(E[k]) <= {printed.DIRECTION_NORM}")
BY_BOUNDS = expansion.weighted_sum(printed.DIRECTION_NORM), "(eta0*rip_norm)^K"
paper.claim(
    "116.d.repaired.norms",
    f"{factored('f[k]', 'g[k]')} <= {factored('rip_norm', 'b')}",
    given=[each_mode("0 <= f[k] <= rip_norm"), each_mode("0 <= g[k] <= b")],
    vars={"f": "real[1..K]", "g": "real[1..K]", "b": "real"},
)
norms = {"f[k]": "spectral_norm(R[k])", "g[k]": "spectral_norm(E[k])", "b": printed.DIRECTION_NORM}
RANGES = [f"0 <= {norms['f[k]']} <= rip_norm", f"0 <= {norms['g[k]']} <= {norms['b']}"]
claim("116.d.repaired.signs", " and ".join(map(each_mode, RANGES)), given=[ISOMETRIC, SHORT])
claim(
    "116.d.repaired.rest",
    f"0 <= {BY_FACTORS[0]} <= {BY_BOUNDS[0]}",
    given=[ISOMETRIC, SHORT],
    uses=["116.d.repaired.signs", use("116.d.repaired.norms", norms)],
)
claim(
    "116.d.repaired.head",
    f"{BY_FACTORS[1]} <= {BY_BOUNDS[1]}",
    given=[ISOMETRIC],
    uses=by_size("spectral_norm(R[k])", "rip_norm"),
)
claim("116.d.repaired.whole", f"{printed.LINE_D} == 2*{over_pairs(*BY_BOUNDS)}")
paper.erratum(
    "116.d",
    "(115) gives an inequality and no equality, and only for columns that do not repeat.",
    witness=no_repeats(1),
    at_scale=no_repeats(5),
    repair=f"2*{over_pairs(*BY_FACTORS)} <= {printed.LINE_D}",
    given=[ISOMETRIC, SHORT],
    uses=[
        *(f"116.d.repaired.{name}" for name in ("rest", "head", "whole")),
        growing(BY_FACTORS, BY_BOUNDS),
    ],
)

claim(
    "116.repaired.directions",
    SHORT,
    given=[printed.SUPPORT[0], expansion.LENGTHS[0]],
    uses=[use("115.directions", logical=False)],
)
for_each = ("116.c", "116.d", "116.repaired.directions")
paper.repair(
    "116",
    given=printed.SETTING,
    uses=[
        *("116.b.members", "116.numbers", use("115.reference", logical=False)),
        *(use(label, {"E": E}) for label in for_each for E in ("E", "E2")),
    ],
)
