import pytest

from kronproof.constructions import (
    gaussian_pair,
    generic_pair,
    intersection_dimensions,
    pair_at_angles,
    planted_pair,
)


def test_a_generic_pair_is_generic_for_every_seed():
    # Among this many draws of one entry, some are zero and must be drawn again.
    assert all(
        first[0] and second[0] for first, second in (generic_pair([1], [1], s) for s in range(2000))
    )
    assert intersection_dimensions(*generic_pair((3, 4, 6), (2, 3, 2), 0)) == (1, 2, 0)


@pytest.mark.parametrize("shared", [(0, 2), (1, 2), (2, 3), (3, 3)])
def test_a_planted_pair_shares_what_was_asked(shared):
    assert intersection_dimensions(*planted_pair((7, 4), (3, 3), shared, 0)) == shared


def test_the_gaussian_prior_has_variance_one_over_the_rank():
    (a, b), _ = gaussian_pair((400, 400), (10, 40), 0)
    assert (a.var(), b.var()) == pytest.approx((1 / 10, 1 / 40), rel=0.1)


@pytest.mark.parametrize(
    ("call", "cause"),
    [
        (lambda: generic_pair((3, 3), (4, 1)), "rank 4 is above the size 3"),
        (lambda: generic_pair((3, 3), (1,)), "need 2 ranks"),
        (lambda: planted_pair((3,), (2,), (0,)), "share from 1 to 2"),
        (lambda: pair_at_angles((3,), ([0.1, 0.2],)), "at most 1 nonzero"),
        (lambda: pair_at_angles((3,), ([45],)), "between 0 and π/2"),
    ],
)
def test_impossible_pairs_are_refused(call, cause):
    with pytest.raises(ValueError, match=cause):
        call()
