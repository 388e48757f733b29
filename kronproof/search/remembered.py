"""Deciding a claim with the evidence of an earlier run, which the kernel checks again."""

import json
import math
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from typing import Any

from kronproof.kernel import Certificate, Rejected, Verdict, check_cases
from kronproof.kernel.goal import require
from kronproof.kernel.points import point_from_json, point_to_json
from kronproof.kernel.verdict import MALFORMED, recheck
from kronproof.logic import Claim, Point
from kronproof.runtime import cache
from kronproof.search.decide import OPEN, SEARCH_SHARE, Search, WitnessSearch

# A search that had less of its time than this, as processor time, was held up by other programs.
_FAIR_SHARE = 0.8


def decide_remembering(
    claim: Claim, *, seconds: float, hints: Sequence[Point] = (), witness_only: bool = False
) -> Verdict:
    """What `decide` would give, with no search if an earlier one serves under this limit."""
    key = json.dumps([claim.to_json(), [*map(point_to_json, hints)], witness_only])
    with suppress(Rejected, *MALFORMED):
        if (entry := cache.read(key)) and entry["least"] <= seconds <= entry["most"]:
            return _rechecked(claim, entry)
    start = time.process_time()
    search = (WitnessSearch if witness_only else Search)(claim, seconds)
    verdict = search.run(hints)
    needed = (time.process_time() - start) / SEARCH_SHARE
    if not search.deadline.was_reached:
        cache.write(key, _evidence(search, verdict) | _limits(min(needed, seconds), math.inf))
    elif needed >= _FAIR_SHARE * seconds:  # under any other limit it may end otherwise
        cache.write(key, _evidence(search, verdict) | _limits(seconds, seconds))
    return verdict


def _limits(least: float, most: float) -> dict[str, float]:
    return {"least": least, "most": most}


def _evidence(search: Search, verdict: Verdict) -> dict[str, Any]:
    evidence = verdict.evidence()
    if verdict.kind in OPEN:
        evidence["certificate"] = search.judge.certificate.to_json()
        evidence["points"] = [*map(point_to_json, search.cases)]
    return evidence


def _rechecked(claim: Claim, entry: Mapping[str, Any]) -> Verdict:
    if entry["verdict"] not in OPEN:
        return recheck(claim, entry)
    points = map(point_from_json, entry["points"])
    verdict = check_cases(claim, points, None, Certificate.from_json(entry["certificate"]))
    require((verdict.kind, verdict.cases) == (entry["verdict"], entry["cases"]), "other cases")
    return replace(verdict, **{name: entry[name] for name in ("detail", "stuck", "out_of_time")})
