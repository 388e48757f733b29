"""The error probability of a statistical refutation, with no approximation.

Let X₁, …, X_n be independent and nonnegative, each of mean at most μ. For a stake 0 < λ < 1 that
is fixed in advance, the wealth ∏(1 − λ + λXᵢ/μ) is nonnegative and has mean at most 1. So has its
average over several stakes, which by Markov's inequality reaches 1/α with probability at most α.
Nothing is assumed of the variance or the upper tail.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from math import prod

from flint import arb, ctx, fmpq

LEVEL = fmpq(1, 10**9)  # the largest error probability of a refutation
_BITS = 128


def refutation(
    draws: Iterable[float], *, mean: arb, limit: float, above: bool, tests: int = 1
) -> arb | None:
    """The error probability of rejecting a claim about a mean, or None if that is over `LEVEL`.

    With `above`, the claim is that the mean is at most `mean`, and no draw can be under `limit`.
    Otherwise the claim is that it is at least `mean`, and no draw can be over `limit`. Each draw
    is read as the exact number that it is. The result is an exact upper bound, and covers any one
    of so many `tests` going wrong.

    Raises:
        ValueError: A draw is not finite, or is past the limit.
    """
    sign = 1 if above else -1
    with ctx.workprec(_BITS):
        distances = [(sign * (arb(x) - limit), count) for x, count in Counter(draws).items()]
        if not all(distance.is_finite() and distance >= 0 for distance, _ in distances):
            raise ValueError(f"a draw is not finite, or is past the limit {limit}")
        room = (sign * (mean - limit)).upper()  # more room only weakens the claim
        if not room.is_finite():
            return None
        if room <= 0:  # the claim is then impossible, or allows no draw but the limit
            return arb(0) if room < 0 or any(distance > 0 for distance, _ in distances) else None
        ratios = [(distance / room, count) for distance, count in distances]
        size = sum(count for _, count in ratios)
        # By the inequality of means, no stake gains unless the sample mean is past the claim.
        if not sum(ratio * count for ratio, count in ratios) > size:
            return None
        stakes = _stakes(size)
        chance = tests * len(stakes) / sum((_wealth(ratios, x) for x in stakes), arb(0))
        return chance.upper() if chance < LEVEL else None


def _stakes(size: int) -> list[arb]:
    """Stakes from nearly all down to about 1/size. They depend on nothing that was drawn."""
    small = (fmpq(1, 2**k) for k in range(1, size.bit_length() + 1))
    return [arb(stake) for stake in (fmpq(15, 16), *small)]


def _wealth(ratios: Sequence[tuple[arb, int]], stake: arb) -> arb:
    kept = 1 - stake
    return prod(((kept + stake * ratio) ** count for ratio, count in ratios), start=arb(1))
