"""What (113), (116) and (122) share: a subdictionary, expanded over 𝐢 in {0,1}^K.

A support uses used[k] different columns of factor k. On those, R[k] is D_(k,0), and E[k] and E2[k]
are D_(k,1,l_k) and D_(k,1,l′_k). A sum over the pairs (𝐢, 𝐢′) ≠ 0 is written in two parts, 𝐢 ≠ 0
and 𝐢 = 0, as the paper goes on to write it.

The chains need little of η, ν, √(3/2) and the length r^(−1/K) of a direction's columns, so these
are the variables eta0, nu0, rip_norm and length. The step `116.values` puts in those of (89).
"""

from collections.abc import Callable

from sympy import IndexedBase, symbols

from kronproof import Use, chain, use
from kronproof.formulas.minimax_symbols import K
from kronproof_checks.minimax.packing.radius import ones
from kronproof_checks.minimax.setting import beside, each_mode, paper
from kronproof_checks.minimax.sums import termwise

Join = Callable[[str], str]  # the product over k that makes a subdictionary from its factors

paper.declare(IndexedBase("used", shape=(K,), integer=True, positive=True))
paper.declare(*symbols("eta0 nu0 rip_norm length", positive=True))
paper.declare({"R E E2": "matrix(m[k], used[k], (k, 1, K))", "T": "matrix(used[k], s, (k, 1, K))"})
paper.let("amplitude", "nu0*(sqrt(s)*length)")  # √(sε′/r²)

smallest = paper.section(
    case={"K s eta0 nu0 rip_norm length": 1, "m used": [1], "R E E2 T": [[[1]]]}
)
claim, ours = smallest.claim, smallest.section(provenance="ours").claim

RANGES = ["eta0 <= 1", "1 <= rip_norm <= 3/2"]
ISOMETRIC = each_mode("spectral_norm(R[k]) <= rip_norm")  # by RIP, as the columns are different
LENGTHS = [each_mode(f"norm({E}[k])^2 == used[k]*length^2") for E in ("E", "E2")]  # (71), (78)
WEIGHT, NONZERO = f"eta0^(K - {ones()})*nu0^{ones()}", "(i, 1, 2^K - 1)"

ours("116.values", "0 < eta <= 1 and nu^2*s*length2 == s*epsilon/r^2", given=["epsilon < r^2"])


def block(body: str) -> str:
    return f"Kron({body}, (k, 1, K))"


def factor(E: str = "E") -> str:
    return f"(eta0*R[k] + nu0*{E}[k])"


def part(E: str = "E") -> str:
    return f"If(bit(i, k) == 0, R[k], {E}[k])"


def gram_difference(first: str, second: str) -> str:
    """(Σ_(n,l) − Σ_(n,l′))/σ_a²."""
    return f"({first}*{first}.T - {second}*{second}.T)"


def spread(join: Join) -> str:
    """The left side of (116) and of (122)."""
    return f"spectral_norm{gram_difference(join(factor()), join(factor('E2')))}"


def over_pairs(rest: str, head: str) -> str:
    """The sum over (𝐢, 𝐢′) ≠ 0 of products, from the sum over 𝐢 ≠ 0 and the term 𝐢 = 0."""
    return f"{rest}*({rest} + 2*{head})"


def by_terms(join: Join, E: str = "E") -> tuple[str, str]:
    """The terms' norms, in those two parts."""
    rest = f"Sum({WEIGHT}*spectral_norm({join(part(E))}), {NONZERO})"
    return rest, f"(eta0^K*spectral_norm({join('R[k]')}))"


def by_parts(join: Join, E: str = "E") -> tuple[str, str]:
    """The norms of the two parts."""
    head = f"eta0^K*{join('R[k]')}"
    return f"spectral_norm({join(factor(E))} - {head})", f"spectral_norm({head})"


def factored(where_0: str, where_1: str, limits: str = NONZERO) -> str:
    """The sum of the terms' norms, from those of the factors with i_k = 0 and with i_k = 1."""
    return f"Sum({WEIGHT}*Product(If(bit(i, k) == 0, {where_0}, {where_1}), (k, 1, K)), {limits})"


BY_FACTORS = (
    factored("spectral_norm(R[k])", "spectral_norm(E[k])"),
    "(eta0^K*Product(spectral_norm(R[k]), (k, 1, K)))",
)


def weighted_sum(direction_norm: str, last: str = "K - 1") -> str:
    """`factored`, with rip_norm and `direction_norm` for the factors' norms."""
    term = f"binomial(K, j)*eta0^j*nu0^(K - j)*rip_norm^j*{direction_norm}^(K - j)"
    return f"Sum({term}, (j, 0, {last}))"


def moved(F: str) -> str:
    return over_pairs(f"spectral_norm({F} - Z)", "spectral_norm(Z)")


AROUND = {"F G Z": "matrix(M, s)"}
ours(
    "116.b.side",
    chain(f"spectral_norm{gram_difference('F', 'Z')}")
    .eq("spectral_norm((F - Z)*F.T + Z*(F - Z).T)")
    .le("spectral_norm(F - Z)*(spectral_norm(F) + spectral_norm(Z))")
    .le(moved("F")),
    vars=AROUND,
)
ours(
    "116.b.triangle",
    f"spectral_norm{gram_difference('F', 'G')} <= {moved('F')} + {moved('G')}",
    uses=["116.b.side", use("116.b.side", F="G")],
    vars=AROUND,
    note="The triangle inequality for (113), where Z is the term with 𝐢 = 0.",
)


def term_by_term(small: str, large: str) -> Use:
    """Two sums over j from 0 to K − 1, compared through their terms."""
    return termwise(small, "Sum <=", large, ("j", 0, "K - 1"))


def is_the_larger(join: Join) -> str:
    return f"{over_pairs(*by_terms(join, 'E2'))} <= {over_pairs(*by_terms(join))}"


def triangle(join: Join) -> Use:
    """The triangle inequality, with a sum for each member."""
    return use("116.b.triangle", F=join(factor()), G=join(factor("E2")), Z=f"eta0^K*{join('R[k]')}")


def first_link(label: str, join: Join, given: list[str], rests_on: str) -> None:
    """The triangle inequality as (116) and (122) print it."""
    parts, terms, one = by_parts(join), by_terms(join), f"{label}.member"
    ours(
        f"{label}.others",
        chain(parts[0])
        .eq(f"spectral_norm(Sum({WEIGHT}*{join(part())}, {NONZERO}))")
        .le(f"Sum(spectral_norm({WEIGHT}*{join(part())}), {NONZERO})")
        .eq(terms[0]),
    )
    ours(one, f"{over_pairs(*parts)} <= {over_pairs(*terms)}", uses=[f"{label}.others"])
    claim(
        label,
        f"{spread(join)} <= 2*{over_pairs(*terms)}",
        given=[*given, is_the_larger(join)],
        uses=[triangle(join), one, use(one, E="E2"), *beside(rests_on)],
        note="The free l is read as the member with the larger sum. What follows bounds both.",
    )
