"""Our sharper bound implies Theorems 1 to 3 and Corollary 1 as printed, and is far above them."""

from dataclasses import replace

from kronproof import chain, use
from kronproof.formulas import find
from kronproof.formulas import minimax_sharper as formulas
from kronproof_checks.minimax import theorem1
from kronproof_checks.minimax.setting import paper
from kronproof_checks.minimax.sharper import bound
from kronproof_checks.minimax.sharper.cube import LABEL
from kronproof_checks.minimax.sparse import theorems

claim = paper.section(LABEL, vars={"V size scale bracket d": "real"}).claim

# Each printed bound is t/4 times Min(first, r²/2K, scale·bracket). Take u as half of that minimum.
MODEST = ["V > 0", "u <= size/2", "u < r^2/2", "u <= (1 - t)*V"]
claim(".room", "2*size*(1 - sqrt(1 - u/size)) < r^2", given=MODEST[1:3])
claim(
    ".above",
    chain("u*(1 - u/size)*exp(-u/V)").ge("u/2*exp(-u/V)").ge("u/2*(1 - u/V)").ge("t*u/2"),
    given=MODEST,
)
claim(
    ".third",
    chain("scale*bracket").le("c1*(scale*d)").le("c1*V").le("2*(1 - t)*V"),
    given=[*theorem1.CONSTANTS[:2], "V > 0 and scale > 0", "scale*d <= V", "bracket <= c1*d"],
)


def implies(name: str, V: str, first: str, scale: str, bracket: str) -> None:
    """The printed statement, from the sharpened one."""
    printed, label = paper[name], f"{name}.sharpened"
    given, third = printed.options["given"], f"{scale}*{bracket}"
    half = use(f"{label}.modest", u=f"Min({first}, r^2/(2*K), {third})/2")
    claim(
        f"{label}.small",
        f"{V} > 0 and {first} <= P and {third} <= 2*(1 - t)*({V})",
        given=given,
        uses=[".freedom", use(".third", V=V, scale=scale, bracket=bracket, d="freedom")],
    )
    claim(
        f"{label}.modest",
        "risk >= t*u/2",
        given=[*given, "freedom > 0", "u <= P/2", "u < r^2/2", f"u <= (1 - t)*({V})"],
        uses=[label, use(".room", size="P"), use(".above", V=V, size="P")],
    )
    claim(
        f"{label}.implies",
        printed.source,
        given=given,
        uses=[".freedom", f"{label}.small", half],
        note="The statement as printed is true for m_k ≥ 2, though its proof needs a repair.",
    )


implies("theorem1", bound.V_GENERAL, "P", "sigma^2/(4*N*K*Sigma_x)", "(bits - 2)")
implies("corollary1", bound.V_SPARSE, "P", "sigma^2*P/(4*N*K*s*sigma_a^2)", "(bits - 2)")
implies("theorem2", bound.V_GAUSSIAN, "P/s", theorems.SCALE, theorems.BRACKET)
implies("theorem3", bound.V_GAUSSIAN, "P", theorems.SCALE, theorems.BRACKET)

# For two 8×16 factors and enough samples, the bound at u = V is many times the printed one.
SHAPES = {"m": (8, 8), "p": (16, 16)}
for name, scale, times in (
    ("corollary1", formulas.V_sparse, 320),
    ("theorem2", formulas.V_gaussian, 4 * 10**6),
):
    sharpened = find(f"minimax:{name}.sharpened")
    theirs = find(f"minimax:{name}").specialise(SHAPES)
    best = replace(sharpened, expression=scale).at(SHAPES)
    paper.claim(
        f"{name}.sharpened.gain",
        sharpened.at(SHAPES).subs(formulas.u, best) >= times * theirs.expression,
        given=[*theirs.given, 2 * best <= 1],
    )
