"""Our sharper bound implies Theorems 1 to 3 and Corollary 1 as printed, and is far above them."""

from dataclasses import replace

from sympy import And, Basic, Expr, Min, Or, Symbol, exp, log, symbols

from kronproof import chain, use
from kronproof.formulas import Formula
from kronproof.formulas import minimax_general as general
from kronproof.formulas import minimax_sharper as sharper
from kronproof.formulas import minimax_sparse as sparse
from kronproof.formulas.minimax_sharper import u
from kronproof.formulas.minimax_symbols import K, c1, freedom, r, s, t
from kronproof_checks.minimax.setting import P, paper, risk
from kronproof_checks.minimax.sharper.bound import V, white, z


def modest(scale: Expr, energy: Expr = u) -> list[Basic]:
    """What half of a printed minimum satisfies, as a value of u."""
    return [energy <= P / 2, energy < r**2 / 2, energy <= (1 - t) * scale]


has_room = paper.claim("theorem1.sharpened.room", And(*sharper.room[1:]), given=modest(V)[:2])
above = paper.claim(
    "theorem1.sharpened.above",
    chain(u * (1 - u / P) * exp(-z)).ge(u / 2 * exp(-z)).ge(u / 2 * (1 - z)).ge(t * u / 2),
    given=[u <= P / 2, z <= 1 - t],
)

same_sign = paper.claim("theorem1.sharpened.trivial", t * z / 2 <= 0, given=[z <= 0])

share, first, unit, loss, d = symbols("share first unit loss d", nonnegative=True)
least = Min(first, r**2 / (2 * K), share * unit * (c1 * d - loss))
any_minimum = paper.claim(
    "theorem1.sharpened.minimum",
    And(*modest(unit * d, least / 2), Or(d > 0, least / 2 <= 0)),
    given=[*general.theorem1.given, share <= 1, first <= P],
    note="Each printed minimum has this form, where V is `unit` times the degrees of freedom.",
)


def implies(
    label: str, printed: Formula, scale: Expr, form: dict[Symbol, Expr], *setting: Basic
) -> None:
    """The printed statement, proved from the sharpened one at u = half of the printed minimum."""
    half, hypotheses = 2 * printed.expression / t, [*printed.given, *setting]
    small_exponent = paper.claim(
        f"{label}.sharpened.small", u / scale <= 1 - t, given=[freedom > 0, modest(scale)[2]]
    )
    at_any_modest_u = paper.claim(
        f"{label}.sharpened.modest",
        risk >= t * u / 2,
        given=[*hypotheses, freedom > 0, *modest(scale)],
        uses=[f"{label}.sharpened", has_room, small_exponent, use(above, {z: u / scale})],
    )
    half_is_modest = paper.claim(
        f"{label}.sharpened.half",
        And(*modest(scale, half), Or(freedom > 0, half <= 0)),
        given=printed.given,
        uses=[use(any_minimum, form | {unit: scale / freedom, d: freedom})],
    )
    paper.claim(
        f"{label}.sharpened.implies",
        printed.statement,
        given=hypotheses,
        uses=[half_is_modest, use(at_any_modest_u, {u: half}), use(same_sign, {z: half})],
        note="The statement as printed is true, though its printed proof does not establish it.",
    )


revealed = {first: P, share: 1 / (4 * K), loss: K * log(2 * K, 2) / 2 + 2}
gaussian = {share: 1 / (18 * 3 ** (4 * K)), loss: log(2 * K, 2) / 2 + 2}
implies("theorem1", general.theorem1, sharper.V_general, revealed)
implies("corollary1", general.corollary1, sharper.V_sparse, revealed, white)
implies("theorem2", sparse.theorem2, sharper.V_gaussian, gaussian | {first: P / s})
implies("theorem3", sparse.theorem3, sharper.V_gaussian, gaussian | {first: P})


def gain(label: str, printed: Formula, sharpened: Formula, scale: Expr, times: int) -> None:
    """For two 8×16 factors and enough samples, the bound at u = V is `times` the printed one."""
    shapes = {"m": (8, 8), "p": (16, 16)}
    theirs, best = printed.specialise(shapes), replace(sharpened, expression=scale).at(shapes)
    paper.claim(
        f"{label}.sharpened.gain",
        sharpened.at(shapes).subs(u, best) >= times * theirs.expression,
        given=[*theirs.given, 2 * best <= 1],
    )


gain("corollary1", general.corollary1, sharper.corollary1, sharper.V_sparse, 320)
gain("theorem2", sparse.theorem2, sharper.theorem2, sharper.V_gaussian, 4 * 10**6)
