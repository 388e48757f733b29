import json

import pytest
from click.testing import CliRunner

from kronproof.cli.group import kronproof


def run(*words):
    return CliRunner().invoke(kronproof, words)


def test_bound_lists_the_formulas_and_their_symbols():
    listed = json.loads(run("bound", "--json").stdout)
    assert "Sigma_x" in listed["minimax:theorem1"]["symbols"]
    assert "minimax:theorem1.repaired" in run("bound").stdout


def test_bound_solves_a_shipped_formula_as_latex():
    result = run(
        "bound",
        "minimax:theorem1",
        "--set",
        "K=2",
        "--solve-for",
        "N",
        "--latex",
        "--timeout",
        "100",
    )
    first, *rest = result.stdout.splitlines()
    assert (result.exit_code, first[:11]) == (0, r"N \ge \frac")
    assert all(line.startswith("% ") for line in rest)


def test_bound_finds_the_papers_definition_of_snr():
    result = run("bound", "minimax:theorem4", "--rewrite", "SNR", "--json", "--timeout", "100")
    (found,) = json.loads(result.stdout)["results"]
    assert "SNR" in found["expression"]
    assert "sigma" not in found["expression"]


def test_bound_compares_two_bounds_with_different_symbols():
    words = ["a/n", "--compare", "b/sqrt(n)", "--positive", "a,b,n", "--set", "b=2", "--over", "n"]
    assert "n <= a^2/4" in run("bound", *words).stdout


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["bound", "minimax:theorm1"], "did you mean minimax:theorem1"),
        (["bound", "1/n", "--over", "n"], "--over needs --compare"),
        (["bound", "1/n", "--regimes", "--solve-for", "n"], "choose one"),
        (["bound", "Min(n, 1)", "--regime", "3"], "only 2"),
        (["sharpest", "x <= 1"], "no variable 'c'"),
    ],
)
def test_bad_input_gets_one_line(words, message):
    result = run(*words)
    assert (result.exit_code, len(result.stderr.splitlines())) == (2, 1)
    assert message in result.stderr


def test_sharpest_writes_both_ends():
    result = run(
        "sharpest", "exp(x) <= 1 + x + c*x^2", "--constant", "c", "--given", "x <= 1", "--json"
    )
    found = json.loads(result.stdout)
    assert (result.exit_code, found["proved"], found["refuted"]) == (0, "0.7183", "0.7182")


def test_sharpest_writes_null_for_a_missing_end():
    result = run("sharpest", "x <= c", "--json")
    assert (result.exit_code, json.loads(result.stdout)["proved"]) == (3, None)


def test_ledger_runs_a_users_file(tmp_path):
    source = tmp_path / "mine.py"
    source.write_text(
        "from kronproof import Ledger, Paper\n"
        "print('loading')\n"
        "paper = Paper('mine')\n"
        "paper.claim('1', 'x*(1 - x) <= 1', vars={'x': 'real'})\n"
        "Ledger(paper, 'lemma').add('1', 'c')\n"
    )
    assert run("ledger", str(source)).stdout.endswith(":lemma\n")
    (row,) = json.loads(run("ledger", f"{source}:lemma", "--json").stdout)["rows"]
    assert row["lost"] == 4
    assert "no ledger" in run("ledger", f"{source}:other").stderr
