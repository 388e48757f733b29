import json

import pytest
from click.testing import CliRunner

from kronproof import prove
from kronproof.cli.group import kronproof


@pytest.fixture
def replay(tmp_path):
    def run(*steps):
        path = tmp_path / "report.json"
        path.write_text(json.dumps({"format": 1, "papers": [{"name": "p", "steps": steps}]}))
        return CliRunner().invoke(kronproof, ["replay", str(path)], catch_exceptions=False)

    return run


@pytest.fixture(scope="module")
def true():
    return prove("x^2 + 1 >= 2*x").to_json()


@pytest.fixture(scope="module")
def false():
    return prove("x^2 + 1 > 2*x").to_json()


def test_honest_evidence_is_confirmed(replay, true, false):
    result = replay(true, false, prove("x > 0", given=["x < x"]).to_json())
    assert (result.exit_code, result.stdout[:11]) == (0, "3 confirmed")


def test_forgeries_are_rejected(replay, true, false):
    forgeries = [
        true | {"statement": false["statement"]},
        true | {"statement": false["statement"], "claim": false["claim"]},
        true | {"claim": true["claim"] | {"premises": ["1 < 0"]}},
        true | {"certificate": None},
        true | {"evidence": "test", "certificate": None},
        false | {"verdict": "proved"},
        false | {"witness": {"x": "2"}},
        false | {"witness": {"x": "__import__('os')"}},
        false | {"other_witnesses": [false | {"witness": {"x": "2"}}]},
        false | {"claim": None},
        {"label": "bare", "verdict": "proved"},
    ]
    result = replay(*forgeries)
    assert result.exit_code == 1
    assert f"0 confirmed, {len(forgeries)} rejected" in result.stdout
