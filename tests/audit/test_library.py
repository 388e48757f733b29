"""Each cited result holds for real distributions, and applies only within its hypotheses."""

import math
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy import stats
from sympy import IndexedBase, Symbol, exp, log

from kronproof import Bits, ClaimError, Nats, Paper, library
from kronproof.audit.names import read_value
from kronproof.audit.plan import Plan
from kronproof.audit.units import in_nats
from kronproof.kernel.witness import Status, read_at

q, other, q_bits = Nats("q", real=True), Nats("other", real=True), Bits("q_bits", real=True)


def paper_with_quantities():
    paper = Paper("test")
    for symbol in (q, other, q_bits):
        paper.opaque(symbol)
    return paper


def allows(cited, **values):
    """Whether the premise that a step gets from the citation holds at these values."""
    paper = paper_with_quantities()
    paper.declare(A="matrix(2, 2)", B="matrix(2, 2)")
    paper.claim("step", "0 < 1", uses=[cited])
    exact = np.vectorize(Fraction, otypes=[object])
    point = {name: read_value(exact(value)) for name, value in values.items()}
    status = read_at(Plan(paper).nodes[-1].claim, point).status
    assert status in (Status.HOLDS, Status.OUTSIDE)
    return status is Status.HOLDS


def verdict(statement, *uses, given=()):
    paper = paper_with_quantities()
    paper.claim("step", statement, given=given, uses=uses)
    return paper.verify(jobs=1)["step"].verdict


def entropy(weights):
    return stats.entropy(np.ravel(weights))


def mutual_information(channel):
    """In nats, for a uniform row of the channel."""
    return entropy(channel.mean(axis=0)) - np.mean([entropy(row) for row in channel])


def channels():
    rng = np.random.default_rng(0)
    for size, noise in product((2, 8, 64), (0.01, 0.3, 0.9)):
        yield (1 - noise) * np.eye(size) + noise * rng.dirichlet(np.ones(size), size)


@pytest.mark.parametrize("threshold", [1, 3, 10])
def test_markov_on_a_poisson_law(threshold):
    cited = library.markov(tail=q, mean=2, threshold=threshold, least=0)
    assert allows(cited, q=stats.poisson(2).sf(threshold - 1))
    # A variable that is 0 or the threshold attains the bound.
    assert allows(cited, q=Fraction(2, threshold))
    assert not allows(cited, q=Fraction(2, threshold) + Fraction(1, 1000))


def test_markov_says_nothing_of_a_variable_that_can_be_negative():
    assert allows(library.markov(tail=q, mean=0, threshold=1, least=-1), q=0.5)


def test_union_on_dice():
    cited = library.union(some=q, each=Fraction(1, 6), count=3)
    assert allows(cited, q=np.mean([6 in roll for roll in product(range(1, 7), repeat=3)]))
    assert not allows(cited, q=0.51)


@pytest.mark.parametrize(("count", "chance"), [*product((1, 10, 100), ("1/2", "1/5"))])
def test_hoeffding_on_binomial_laws(count, chance):
    mean, law = count * Fraction(chance), stats.binom(count, float(Fraction(chance)))
    for threshold in range(math.floor(mean) + 1, count + 1, 7):
        cited = library.hoeffding(tail=q, mean=mean, threshold=threshold, count=count, width=1)
        assert allows(cited, q=law.sf(threshold - 1))
        assert not allows(cited, q=1)


@pytest.mark.parametrize("cite", [library.hoeffding, library.mcdiarmid])
@pytest.mark.parametrize("mean", [0, 20, -20])
def test_two_sided_bounds_on_a_sum_of_signs(cite, mean):
    heads = np.arange(101)
    weights = stats.binom(100, 0.5 + mean / 200).pmf(heads)
    for threshold in (40, 60):
        cited = cite(tail=q, mean=mean, threshold=threshold, count=100, width=2, two_sided=True)
        assert allows(cited, q=weights[abs(2 * heads - 100) >= threshold].sum())
        assert not allows(cited, q=0.5)


def test_mcdiarmid_on_the_number_of_faces_seen():
    seen = np.array([len(set(roll)) for roll in product(range(6), repeat=5)])
    mean = Fraction(int(seen.sum()), len(seen))
    cited = library.mcdiarmid(tail=q, mean=mean, threshold=5, count=5, width=1)
    assert allows(cited, q=np.mean(seen >= 5))
    assert not allows(cited, q=0.5)


@pytest.mark.parametrize("law", [stats.norm(1, 0.1), stats.uniform(-3, 5), stats.poisson(2)])
def test_jensen(law):
    cited = library.jensen(mean_of_exp=q, mean=Fraction(law.mean()))
    assert allows(cited, q=law.expect(np.exp, lb=-5, ub=60))
    assert not allows(cited, q=0.99 * math.exp(law.mean()))


@pytest.mark.parametrize("channel", [*channels()])
def test_fano_in_either_unit(channel):
    error, nats = Fraction(1 - channel.max(axis=0).mean()), mutual_information(channel)
    with_nats, with_bits = (
        library.fano(information=symbol, error=error, hypotheses=len(channel))
        for symbol in (q, q_bits)
    )
    assert allows(with_nats, q=nats)
    assert allows(with_bits, q_bits=nats / math.log(2))
    assert not allows(with_nats, q=-1)


def test_fano_refuses_nats_that_are_taken_for_bits():
    assert not allows(library.fano(information=q_bits, error=0, hypotheses=64), q_bits=math.log(64))


@pytest.mark.parametrize("channel", [*channels()])
def test_mixture(channel):
    average = stats.entropy(channel[:, None], channel[None], axis=2).mean()
    cited = library.mixture(information=q_bits, divergence=q)
    assert allows(cited, q_bits=mutual_information(channel) / math.log(2), q=average)
    assert not allows(cited, q_bits=1.5 * average, q=average)


def gaussian_divergence(first, second):
    """KL by Gauss–Hermite quadrature, which is exact here, rounded to a small fraction."""
    nodes, weights = np.polynomial.hermite_e.hermegauss(3)
    points = first.mean + np.array([*product(nodes, nodes)]) @ np.linalg.cholesky(first.cov).T
    ratios = first.logpdf(points) - second.logpdf(points)
    return Fraction(np.kron(weights, weights) @ ratios / (2 * np.pi)).limit_denominator(1000)


def test_gaussian_kl():
    first, second = (stats.multivariate_normal(mean, 3 * np.eye(2)) for mean in ([1, 2], [0, -1]))
    cited = library.gaussian_kl(divergence=q, distance2=10, variance=3)
    assert allows(cited, q=gaussian_divergence(first, second))
    assert not allows(cited, q=2 * gaussian_divergence(first, second))


def test_gaussian_covariance_kl():
    A, B = [[2, 1], [1, 3]], [[5, -2], [-2, 1]]
    first, second = (stats.multivariate_normal(cov=covariance) for covariance in (A, B))
    there, back = gaussian_divergence(first, second), gaussian_divergence(second, first)
    # The logarithms of the determinants cancel in the sum.
    mean = ((there + back) / 2).limit_denominator(100)
    cited = library.gaussian_covariance_kl(divergence=q, first="A", second="B", dimension=2)
    assert allows(cited, q=mean, A=A, B=B)
    assert not allows(cited, q=-mean, A=A, B=B)


@pytest.mark.parametrize(("length", "distance"), [(4, 1), (8, 2), (10, 3), (12, 6), (12, 1)])
def test_gilbert_varshamov_on_greedy_codes(length, distance):
    words, size = np.arange(2**length), 0
    while len(words):
        words, size = words[np.bitwise_count(words ^ words[0]) >= distance], size + 1
    cited = library.gilbert_varshamov(size=q, length=length, distance=distance)
    assert allows(cited, q=size)
    assert not allows(cited, q=0.9)


def test_a_step_must_meet_the_hypotheses_of_what_it_cites():
    n, gap = Symbol("n", integer=True, positive=True), Symbol("gap", real=True)
    cited = library.hoeffding(tail=q, mean=0, threshold=gap, count=n, width=1)
    assert verdict(q <= exp(-2 * gap**2 / n), cited, given=[gap >= 0]) == "proved"
    assert verdict(q <= exp(-2 * gap**2 / n), cited) == "gap"


def test_chaining_bits_with_nats_is_a_gap():
    uses = [
        library.fano(information=q_bits, error="1/2", hypotheses=1024),
        library.mixture(information=q_bits, divergence=q),
    ]
    assert verdict(q >= 4, *uses) == "gap"
    assert verdict(q >= 4 * log(2), *uses) == "proved"


@pytest.mark.parametrize("information", [Symbol("plain"), q / log(2), "q"])
def test_information_needs_a_unit(information):
    with pytest.raises(ClaimError, match="has no unit"):
        library.fano(information=information, error=0, hypotheses=2)


def test_a_family_carries_its_unit():
    family = IndexedBase(Bits("divergences"), shape=(3,))
    assert in_nats(family[1]) == family[1] * log(2)


def test_a_result_names_what_it_cites():
    paper = paper_with_quantities()
    paper.claim("step", q <= 1, uses=[library.union(some=q, each="1/2", count=2)])
    assert paper.verify(jobs=1)["step"].citations == ("the union bound",)
