"""Untrusted: this theory's part of the search. Importing it fills the search's tables."""

from kronproof.search.samplers import enter_sampler
from kronproof.search.tactics import any_goal, enter
from kronproof.theories.sums.search import (
    closed_forms,
    exchange,
    extrema,
    majorants,
    nested_extrema,
    pointwise,
    recurrences,
    reindex,
    sampler,
    sequences,
    series,
    termwise,
    weights,
)

enter(nested_extrema.member_by_member, place=413, applies=nested_extrema.has_compound_members)
enter(exchange.name_limits, place=853)
enter(extrema.flatten, place=863)
enter(extrema.attain, place=873)
enter(sequences.discharge, place=900)
enter(sequences.focus, place=1000)
enter(recurrences.by_length, place=1293)
enter(sequences.instantiate, place=1300)
enter(sequences.at_the_end, place=1400)
enter(majorants.by_majorant, place=1283)
enter(exchange.exchange, place=1733)
enter(exchange.narrow, place=1743)
enter(termwise.linearise, place=1748, applies=termwise.has_exponential)
enter(weights.by_total_weight, place=1751)
enter(pointwise.by_pointwise_bounds, place=1753)
enter(pointwise.after_merging, place=1783, cost=1)
enter(pointwise.both_ways, place=1763)
enter(sequences.as_written, place=1800)
enter(pointwise.with_another_sum, place=1853, cost=1)
enter(series.recognise, place=2000)
enter(reindex.align, place=1723)
enter(reindex.last_term, place=1728)
enter(closed_forms.of_powers, place=2100)
enter(reindex.complete, place=2200)
enter(reindex.zero_powers, place=2300)
enter(reindex.only_term, place=2350)
enter(termwise.by_size, place=2400, cost=1)
enter(termwise.merge, place=2450, applies=termwise.equates_families)
enter(series.binomial_term, place=2700, cost=1)
enter(termwise.merge, place=4100, cost=1, applies=any_goal)
enter(reindex.telescope, place=4200, cost=1)
enter(reindex.split, place=4300, cost=1)
enter(pointwise.after_all, place=4953, cost=1)
enter(termwise.compare, place=4500, cost=1)
enter(closed_forms.geometric, place=4600, cost=1)
enter(reindex.shift, place=4700, cost=1)
enter(termwise.linearise, place=4800, cost=1)
enter(closed_forms.by_integral, place=4900, cost=1)
enter(closed_forms.suggested, place=5000, cost=2)
enter(termwise.one_term, place=6000, cost=2)
enter(series.cauchy_schwarz, place=6100, cost=2)
enter(reindex.first_factors, place=6300, cost=1)

enter_sampler(sampler.FamilySampler, place=700, applies=sampler.has_families)
