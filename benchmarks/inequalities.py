"""kronproof beside z3, cvc5 and SymPy on files of claims, as Markdown tables.

    pip install cvc5
    python benchmarks/inequalities.py [FILE.toml ...] [--tools kronproof z3 cvc5 sympy]

FILE.key.json holds the answers. Each claim's outcome goes to standard error as it arrives.
"""

import argparse
import json
import multiprocessing
import pkgutil
import subprocess
import sys
import tomllib
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import NamedTuple

PEERS = {
    "z3": ["peers.solvers:with_z3"],
    "cvc5": ["peers.solvers:with_cvc5_coverings", "peers.solvers:with_cvc5_natively"],
    "sympy": ["peers.algebra:decide"],
}
TOOLS = ["kronproof", *PEERS]
FILES = sorted((Path(__file__).parent / "claims").glob("*.toml"))
VERDICTS = {"proved": "true", "refuted": "false", "ill-posed": "ill-posed"}
WARM_UP = {"vars": {"x": "real", "y": "real"}, "given": ["x > 1"], "show": "x > y"}

Answer = tuple[str, str | None, float]  # a claim's id, what the tool said, and the seconds it took


class Outcome(NamedTuple):
    grade: str  # right, wrong or undecided
    seconds: float
    family: str
    truth: str


Outcomes = dict[str, Outcome]


def kronproof_answers(file: Path, limit: float) -> Iterator[Answer]:
    """One run of the command, which kills its worker at the limit."""
    command = ["kronproof", "verify", file, "--json", "--jobs=1", f"--timeout={limit}"]
    run = subprocess.run(command, stdout=subprocess.PIPE)
    if not run.stdout:
        sys.exit(run.returncode)
    for step in json.loads(run.stdout)["papers"][0]["steps"]:
        # A report rounds times to the millisecond.
        yield step["label"], VERDICTS.get(step["verdict"]), max(step["seconds"], 0.001)


def peer_answers(tool: str, file: Path, limit: float) -> Iterator[Answer]:
    """A peer's methods share the limit, and only the time of the one that answers is charged."""
    claims = tomllib.loads(file.read_text(encoding="utf-8"))["claim"]
    unanswered = {claim["id"]: {"given": []} | claim for claim in claims}
    for method in PEERS[tool]:
        share = limit / len(PEERS[tool])
        for label, answer, seconds in attempts(method, list(unanswered.values()), share):
            if answer is not None or method == PEERS[tool][-1]:
                del unanswered[label]
                yield label, answer, seconds


def attempts(method: str, claims: list[dict], limit: float) -> Iterator[Answer]:
    """As kronproof does it: a warm worker, which is killed at the limit and replaced."""
    decide = pkgutil.resolve_name(method)
    while claims:
        with multiprocessing.Pool(1) as worker:
            worker.apply(decide, [WARM_UP])
            while claims:
                claim, start = claims.pop(0), perf_counter()
                try:
                    answer = worker.apply_async(decide, [claim]).get(limit)
                except Exception as error:  # the limit, or a failure inside the peer
                    print(f"{method} {claim['id']}: {error!r}", file=sys.stderr)
                    yield claim["id"], None, limit
                    break
                yield claim["id"], answer, perf_counter() - start


def measure(tool: str, file: Path, limit: float) -> Outcomes:
    """Run one tool on one file, and grade its answers against the key."""
    key = json.loads(file.with_suffix(".key.json").read_text(encoding="utf-8"))
    answers = peer_answers(tool, file, limit) if tool in PEERS else kronproof_answers(file, limit)
    outcomes = {}
    for label, answer, seconds in answers:
        truth = key[label]["answer"]
        grade = "undecided" if answer is None else "right" if answer == truth else "wrong"
        outcomes[label] = Outcome(grade, seconds, key[label]["family"], truth)
        print(f"{tool} {label}: {grade}, {seconds:.3f} s", file=sys.stderr)
    return outcomes


def right_answers(outcomes: Outcomes) -> Outcomes:
    return {label: outcome for label, outcome in outcomes.items() if outcome.grade == "right"}


def time_ratio(theirs: Outcomes, ours: Outcomes) -> str:
    """The median of their time over ours, on the claims that both get right."""
    both = right_answers(theirs).keys() & right_answers(ours).keys()
    ratios = [theirs[label].seconds / ours[label].seconds for label in both]
    return f"{median(ratios):.2g} on {len(both)}" if both else "-"


def row(outcomes: Outcomes, ours: Outcomes) -> dict[str, object]:
    """One tool's cells, by heading."""
    right = right_answers(outcomes).values()
    grades = Counter(outcome.grade for outcome in outcomes.values())
    cells: dict[str, object] = {grade: grades[grade] for grade in ("right", "wrong", "undecided")}
    for field in ("truth", "family"):
        got = Counter(getattr(outcome, field) for outcome in right)
        totals = Counter(getattr(outcome, field) for outcome in outcomes.values())
        if len(totals) > 1:
            cells |= {f"{name} ({total})": got[name] for name, total in sorted(totals.items())}
    cells["median s"] = f"{median(outcome.seconds for outcome in right):.3f}" if right else "-"
    cells["time / kronproof's"] = "-" if outcomes is ours else time_ratio(outcomes, ours)
    return cells


def table(results: dict[str, Outcomes]) -> str:
    """One file's table, with a row for each tool."""
    ours = results.get("kronproof", {})
    rows = [{"tool": tool} | row(outcomes, ours) for tool, outcomes in results.items()]
    lines: list[Iterable] = [rows[0], ["---"] * len(rows[0]), *(cells.values() for cells in rows)]
    return "\n".join(f"| {' | '.join(map(str, line))} |" for line in lines)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("files", nargs="*", type=Path, default=FILES, metavar="FILE.toml")
    parser.add_argument("--tools", nargs="+", choices=TOOLS, default=TOOLS)
    parser.add_argument("--timeout", type=float, default=6, help="seconds for each claim")
    arguments = parser.parse_args()
    for file in arguments.files:
        for needed in (file, file.with_suffix(".key.json")):
            if not needed.is_file():
                parser.error(f"there is no file {needed}")
    for file in arguments.files:
        results = {tool: measure(tool, file, arguments.timeout) for tool in arguments.tools}
        print(f"### {file.name}\n\n{table(results)}\n", flush=True)


if __name__ == "__main__":
    main()
