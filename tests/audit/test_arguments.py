"""Random arguments establish nothing false, and a report cannot be edited unnoticed."""

import json
import random
from copy import deepcopy
from fractions import Fraction
from functools import cache
from itertools import product

import pytest
from click.testing import CliRunner
from sympy import IndexedBase, Sum, Symbol

from kronproof import All, ClaimError, Paper, chain, use
from kronproof.audit.plan import Plan
from kronproof.audit.replay import ConfirmPaper, ReplayStep
from kronproof.cli.group import kronproof
from kronproof.report.data import report_json

# What the opaque names really are. Each assumption below is true of them, or true of nothing.
TRUTH = {
    "q": lambda a, b: abs(a - b),
    "w": lambda a, b: a + 1,
    "q2": lambda a, b: abs(2 * a - b),
}
SOUND = [
    ("q - a + b", None), ("a - b - q", "a - b"), ("w - a", None), ("a + 1 - w", None),
    ("q2 - 2*a + b", None), ("a*a", None), ("a*a - a", "a - 1"),
]  # fmt: skip
UNSOUND = [("a - b - q", None), ("w - b", None), ("a*a - a", None), ("b - q - 1", "b")]
VALUES = ["a", "b", "2*a", "a + 1", "0", "-1", "w"]
POINTS = list(product(map(Fraction, (-3, -1, 0, "1/2", 1, 4)), repeat=2))


def is_true(margin, guard):
    """Whether `guard >= 0` implies `margin >= 0`, in plain Python."""
    scopes = ({"a": a, "b": b} | {x: TRUTH[x](a, b) for x in TRUTH} for a, b in POINTS)
    return all(eval(margin, s) >= 0 for s in scopes if eval(guard or "0", s) >= 0)


def renamed(text, at):
    words = text.replace("*", " * ").replace("(", " ( ").replace(")", " ) ").split()
    return " ".join(f"({at[word]})" if word in at else word for word in words)


def random_paper(rng):
    """Each claim is what its premises would give if an opaque quantity were a constant."""
    paper, said = Paper("random"), {}
    paper.declare(a="real", b="real")
    paper.opaque("q", nonnegative=True)
    paper.opaque("w", free_of=["b"])
    paper.opaque("q2", instance_of="q", at={"a": "2*a"}, nonnegative=True)

    def add(method, margin, guard, *words, **options):
        label, given = str(len(paper.steps)), [f"{guard} >= 0"] if guard else []
        statement = {"states" if words else "statement": f"{margin} >= 0"}
        method(label, *words, **statement, given=given, **options)
        try:
            Plan(paper, [label])
            said[label] = (margin, guard)
        except ClaimError:
            del paper.steps[label]

    for margin, guard in [*rng.sample(SOUND, 4), *rng.sample(UNSOUND, 2)]:
        method = rng.choice([paper.cited, paper.definition, paper.claim])
        is_trusted = method != paper.claim
        if method == paper.definition and not {"q", "w"} & set(margin):
            method = paper.cited
        add(method, margin, guard, *["Words."] * is_trusted)
    for _ in range(25):
        uses, margins, guard = [], [], None
        for label in rng.sample(sorted(said), rng.choice([1, 1, 2])):
            names = {d.name for d in paper[label].statement.claim.variables}
            at = {x: rng.choice(VALUES) for x in sorted(names & {"a", "b"}) if rng.random() < 0.4}
            if "q" in names and rng.random() < 0.3:
                at = {"q": "q2"} | ({"a": rng.choice(["2*a", "2*a", "a"])} if "a" in names else {})
            uses.append(use(label, at))
            margins.append(f"({renamed(said[label][0], at)})")
            if said[label][1] and rng.random() < 0.8:
                guard = renamed(said[label][1], at)
        add(paper.claim, " + ".join(margins), guard, uses=uses)
    return paper, said


def objections(paper):
    found = ConfirmPaper(paper)()
    kernels = (step for step in paper["steps"] if step["evidence"] == "kernel")
    return found or next(filter(None, (ReplayStep(step, 2)() for step in kernels)), None)


def saved(report):
    return json.loads("".join(report_json([report])))


@pytest.mark.parametrize("seed", range(4))
def test_no_random_argument_establishes_a_false_step(seed):
    paper, said = random_paper(random.Random(seed))
    report = paper.verify(jobs=1)
    established = [label for label in said if report[label].standing == "established"]
    false = [label for label in said if not is_true(*said[label])]
    assert not set(established) & set(false)
    assert any(report[label].uses for label in established)
    assert any(report[label].verdict == "proved" for label in false)
    assert not objections(saved(report)["papers"][0])


@cache
def sample():
    """A report with one of everything."""
    K, k = Symbol("K", integer=True, positive=True), Symbol("k", integer=True)
    c, u = IndexedBase("c", shape=(K,), positive=True), Symbol("u", positive=True)
    paper = Paper("sample", symbols=[K, k, c, u])
    paper.declare(x="real", t="real", n="integer")
    paper.let("z", "x^2 + 1")
    paper.let("y", "2*z")
    paper.opaque("risk", nonnegative=True, free_of=["t"])
    paper.opaque("tail")
    paper.opaque("mean")
    risks = paper.opaque("risks", shape=(K,), instance_of="risk", at=lambda k: {"n": k})
    paper.definition("size", "Words.", states="risk == 1/n", given=["n >= 1"])
    paper.definition("excess", "Words.", states="risk == x")
    paper.cited("book", "A book", states="risk >= t/n", given=["n >= 1", "t < 1"])
    paper.cited("wrong", "Another", states="x^2 >= x")
    paper.claim("lemma", "x^2 <= x", given=["x >= 0"])
    paper.erratum("lemma", "It needs x <= 1.", witness={"x": 2}, given=["0 <= x <= 1"])
    paper.claim("half", "x^2 <= 2*x", given=["0 <= x <= 1"], uses=["lemma"])
    paper.claim("lets", chain("0").le("z").le("y"))
    paper.claim("square", "t^2 + u > 0")
    paper.claim("named", "y^2 + 1 > 0", uses=[use("square", {"t": "y", u: 1}), "square"])
    paper.claim(
        "any", "ForAll(x^2 + 1 > 0, x)", uses=[use("square", {"t": "x", u: 1}, for_any=["x"])]
    )
    each = use("size", {"n": k, "risk": risks[k]}, for_all=(k, 1, K))
    paper.claim("each", All(risks[k] <= 1, (k, 1, K)), uses=[each])
    paper.claim("sum", "Sum(c[k], (k, 1, K)) > 0")
    members = use("sum", {c: lambda i: Sum(c[k] * i, (k, 1, K))})
    paper.claim("members", "K > 0", uses=[members, use("lets", logical=False)])
    paper.check("test", "Words.", states="mean <= 1")(lambda: 1)
    paper.opaque("chance")
    paper.cited("markov", "Markov", states="chance <= t/2", given=["t >= 0"])
    markov = use("markov", {"chance": "tail", "t": "mean"})
    paper.claim("tested", "tail <= 1/2", given=["mean >= 0"], uses=[markov, "test"])
    paper.claim("bound", "risk >= 1/(2*n)", given=["n >= 1"], uses=[use("book", {"t": "1/2"})])
    paper.missing("lost", "It is lost.")
    document = saved(paper.verify(jobs=1))
    assert not objections(document["papers"][0])
    return document


def replayed(document, tmp_path):
    (path := tmp_path / "report.json").write_text(json.dumps(document))
    return CliRunner().invoke(kronproof, ["replay", str(path), "--jobs", "1"])


def reordered(data, order):
    if isinstance(data, dict):
        return {key: reordered(data[key], order) for key in order(data)}
    return [reordered(item, order) for item in data] if isinstance(data, list) else data


@pytest.mark.parametrize("order", [list, sorted, reversed])
def test_an_honest_report_is_confirmed_in_any_order_of_keys(tmp_path, order):
    done = replayed(reordered(sample(), order), tmp_path)
    assert (done.exit_code, done.stdout[-25:]) == (0, "standings are confirmed.\n"), done.stdout


def test_each_use_says_whether_it_is_a_premise():
    (members,) = (step for step in sample()["papers"][0]["steps"] if step["label"] == "members")
    assert [entry["logical"] for entry in members["uses"]] == [True, False]


def test_a_theorem_is_rejected_without_its_lemma(tmp_path):
    document = deepcopy(sample())
    paper = document["papers"][0]
    cut = {"uses": [], "causes": [], "standing": "established", "repair": None}
    paper["steps"] = [step | cut for step in paper["steps"] if step["label"] == "half"]
    paper |= {"counts": {"proved": 1}, "signatures": {}}
    done = replayed(document, tmp_path)
    assert done.exit_code == 1 and "its uses as premises" in done.stdout


def test_a_circular_report_is_rejected():
    paper = deepcopy(sample()["papers"][0])
    steps = {step["label"]: step for step in paper["steps"]}
    steps["lemma"]["uses"] = [steps["half"]["uses"][0] | {"label": "half"}]
    assert "circular" in objections(paper)[None]


def test_no_step_can_be_deleted():
    paper = sample()["papers"][0]
    for step in paper["steps"]:
        assert objections(paper | {"steps": [x for x in paper["steps"] if x is not step]})


WEIGHED = [
    "verdict", "standing", "standing_as_repaired", "repair", "rechecked", "causes", "citations",
    "assumptions", "uses", "claim", "states", "statement", "borrows", "quantities", "evidence",
]  # fmt: skip
WORDS = [
    ["established", "tested", "open", "broken"],
    ["proved", "refuted", "gap", "undecided", "cited", "definition"],
    ["real", "integer"],
]


def entries(holder, key):
    """Each place under a key, as what holds it and its key there."""
    yield holder, key
    value = holder[key]
    keys = value if isinstance(value, dict) else range(len(value)) if type(value) is list else ()
    for inner in keys:
        yield from entries(value, inner)


def edit(holder, key, rng):
    value = holder[key]
    if isinstance(value, bool | int):
        holder[key] = not value if isinstance(value, bool) else value + 1
    elif isinstance(value, str):
        others = next((words for words in WORDS if value in words), [f"{value} + 1"])
        holder[key] = rng.choice([word for word in others if word != value])
    elif value:
        del value[rng.choice(list(value) if isinstance(value, dict) else range(len(value)))]
    else:
        holder[key] = ["x"]


@pytest.mark.parametrize("seed", range(3))
def test_a_random_edit_is_rejected(seed):
    rng = random.Random(seed)
    for _ in range(40):
        paper = deepcopy(sample()["papers"][0])
        steps = [(step, key) for step in paper["steps"] for key in WEIGHED]
        start = rng.choice(
            steps if rng.random() < 0.8 else [(paper, "signatures"), (paper, "counts")]
        )
        holder, key = rng.choice(list(entries(*start)))
        before = deepcopy(holder[key])
        edit(holder, key, rng)
        assert objections(paper), (start[0].get("label"), start[1], key, before, holder[key])


@pytest.mark.parametrize("key", ["objection", "satisfiable"])
def test_the_evidence_on_assumptions_is_replayed(key):
    paper = deepcopy(sample()["papers"][0])
    steps = {step["label"]: step for step in paper["steps"]}
    if key == "objection":
        steps["excess"]["objection"]["witness"]["x"] = "1"
    else:
        steps["size"]["satisfiable"][0]["examples"]["values"]["risk"] = "0"
    assert "another claim" in " ".join(objections(paper).values())


@pytest.mark.parametrize("direction", [1, -1])
def test_a_long_chain_with_a_repair_is_no_deep_recursion(direction):
    paper = Paper("deep")
    for number in range(1200)[::direction]:
        paper.definition(str(number), "A name.", uses=[str(number + 1)])
    paper.erratum(paper.claim("1200", "1 > 2"), "It is the other way.", repair="2 > 1")
    report = paper.verify(["0"], jobs=1)
    assert (report["0"].causes, report.repaired("0").standing) == (("1200",), "established")
    assert not objections(saved(report)["papers"][0])
