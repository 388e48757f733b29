"""The proof of Lemma 2: the class lies in the neighbourhood, (86) to (99).

The vector 𝐢 in {0,1}^K is written as the binary digits of an integer i, so 𝐢 ≠ 0 is i ≥ 1.
"""

from kronproof import chain, use
from kronproof_checks.minimax.packing.directions import AS_CONSTRUCTED, CASE, LENGTHS
from kronproof_checks.minimax.setting import RANGE_30, each_mode, paper

claim = paper.section(vars={"j_": "integer[1..K]", "y": "real"}, case=CASE | {"j_": [1]}).claim


def ones(order: str = "K") -> str:
    """‖𝐢‖₁."""
    return f"Sum(bit(i, k), (k, 1, {order}))"


def weight(order: str = "K", power: int = 1) -> str:
    """η^(K − ‖𝐢‖₁) ν^‖𝐢‖₁, or its square."""
    twice = "2*" if power == 2 else ""
    return f"eta^({twice}({order} - {ones(order)}))*nu^({twice}{ones(order)})"


def where(digit: int, factor: str, order: str = "K") -> str:
    """The product over those k with i_k = digit."""
    return f"Product(({factor})^({'' if digit else '1 - '}bit(i, k)), (k, 1, {order}))"


def part(directions: str) -> str:
    """D_(k,i_k,l_k)."""
    return f"If(bit(i, k) == 0, D0[k], {directions}[k])"


def binomial_sum(order: str = "K") -> str:
    """All but the last term of the binomial expansion of 1."""
    term = f"binomial({order}, j)*(1 - epsilon/r^2)^j*(epsilon/r^2)^({order} - j)"
    return f"Sum({term}, (j, 0, {order} - 1))"


paper.definition("86", "D_L holds the Kronecker products of the D_(k,l_k).")
paper.definition("89", "η = √(1 − ε′/r²) and ν = √(r^(2/K) ε′/r²).")
D_0, D_L = "Kron(D0[k], (k, 1, K))", "Kron(eta*D0[k] + nu*D1[k], (k, 1, K))"

RANGE_90 = "epsilon < Min(r^2, r^4/(2*K*P))"
claim("90", "epsilon < r^2", given=[RANGE_90])
claim("90.same", RANGE_90, given=[RANGE_30], note="(90) is the lemma's (30).")
BELOW = "epsilon < r^2"  # all that most steps need of (90)
AT_MOST = "epsilon <= r^2"  # enough for the distances, and all that (47) gives
claim("91", "eta^2 + nu^2*length2 == 1", given=[AT_MOST])

TERM = f"{weight()}*Kron({part('D1')}, (k, 1, K))"
claim("92", f"{D_L} == Sum({TERM}, (i, 0, 2^K - 1))", given=[BELOW])

d0, d1 = "column(D0[k], j_[k])", "column(D1[k], j_[k])"
claim(
    "93",
    chain(f"norm({D_L}*Kron(basis(p[k], j_[k]), (k, 1, K)))^2")
    .eq("Product(norm(column(eta*D0[k] + nu*D1[k], j_[k]))^2, (k, 1, K))")
    .eq(f"Product(eta^2*norm({d0})^2 + nu^2*norm({d1})^2, (k, 1, K))")
    .eq("Product(eta^2 + nu^2*length2, (k, 1, K))")
    .eq(1, "e", uses=["91"]),
    given=[
        BELOW,
        each_mode("1 <= j_[k] <= p[k]"),
        *map(each_mode, (f"norm({d0})^2 == 1", f"norm({d1})^2 == length2")),
        each_mode(f"inner({d0}, {d1}) == 0"),
    ],
    uses=AS_CONSTRUCTED,
    note="The product of the basis vectors of the j_k picks out column j.",
)

UNIT_REFERENCE = each_mode("norm(D0[k])^2 == p[k]")
ONE_MEMBER = [BELOW, UNIT_REFERENCE, LENGTHS[0], each_mode("inner(D0[k], D1[k]) == 0")]
PARTS = f"Product(norm({part('D1')})^2, (k, 1, K))"
FIRST_TERM = f"(1 - eta^K)^2*norm({D_0})^2"
SECOND_TERM = f"Sum({weight(power=2)}*{PARTS}, (i, 1, 2^K - 1))"
claim(
    "94",
    chain(f"norm({D_L} - {D_0})^2")
    .eq(f"norm({D_0} - Sum({TERM}, (i, 0, 2^K - 1)))^2")
    .eq(f"norm((1 - eta^K)*{D_0} - Sum({TERM}, (i, 1, 2^K - 1)))^2")
    .eq(f"{FIRST_TERM} + {SECOND_TERM}"),
    given=ONE_MEMBER,
    uses=AS_CONSTRUCTED,
)
claim(
    "95",
    chain("1 - y^n")
    .eq("Sum(y^j - y^(j + 1), (j, 0, n - 1))")
    .eq("(1 - y)*Sum(y^j, (j, 0, n - 1))"),
    given=["n >= 1"],
)

SERIES = "Sum(eta^(2*j), (j, 0, K - 1))"
claim("96.1", f"{FIRST_TERM} == (1 - eta^K)^2*P", given=[BELOW, UNIT_REFERENCE])
claim(
    "96",
    chain("(1 - eta^K)^2*P")
    .le("(1 - eta^K)*P", "f")
    .le("(1 - eta^(2*K))*P", "3")
    .eq(f"(1 - eta^2)*{SERIES}*P", "g", uses=[use("95", y="eta^2", n="K")])
    .eq(f"epsilon/r^2*{SERIES}*P", "5")
    .le("K*P*epsilon/r^2", "h"),
    given=[BELOW],
)

claim(
    "97",
    chain(PARTS)
    .eq(f"{where(0, 'norm(D0[k])^2')}*{where(1, 'norm(D1[k])^2')}")
    .eq(f"{where(0, 'p[k]')}*{where(1, 'p[k]*length2')}")
    .eq(f"P*length2^{ones()}"),
    given=["i >= 0", UNIT_REFERENCE, LENGTHS[0]],
)
claim(
    "98.1",
    chain(SECOND_TERM)
    .eq(
        f"Sum({weight(power=2)}*(P*length2^{ones()}), (i, 1, 2^K - 1))",
        uses=[use("97", for_all=("i", 1, "2^K - 1"))],
    )
    .eq(f"P*{binomial_sum()}"),
    given=ONE_MEMBER[:3],
)
claim(
    "98",
    chain(f"P*{binomial_sum()}")
    .eq("P*(1 - (1 - epsilon/r^2)^K)", "2")
    .eq(
        "P*epsilon/r^2*Sum((1 - epsilon/r^2)^j, (j, 0, K - 1))",
        "i",
        uses=[use("95", y="1 - epsilon/r^2", n="K")],
    )
    .le("K*P*epsilon/r^2", "4"),
    given=[AT_MOST],
)

claim(
    "99.1",
    f"norm({D_L} - {D_0})^2 <= epsilon*(2*K*P/r^2)",
    given=ONE_MEMBER,
    uses=["94", "96.1", "96", "98.1", "98"],
    note="The sentence after it cites (98), where this is meant.",
)
claim(
    "99.j",
    "epsilon*(2*K*P/r^2) < r^2",
    given=[RANGE_90],
    note="(j) is printed with ≤. The neighbourhood (18) is open, and (90) does make it strict.",
)
