"""Reading a manuscript: its files, its displays, and the context of each link."""

import gzip
import io
import tarfile
import zipfile

import pytest

from kronproof.logic import ClaimError
from kronproof.manuscript import files
from kronproof.manuscript.reading import read_manuscript
from kronproof.syntax.tex.printing import to_latex

MAIN = r"\documentclass{article}\usepackage{own}\begin{document}\input{parts/one}\end{document}"
PROJECT = {
    "main.tex": MAIN,
    "own.sty": r"\newcommand{\twice}[1]{2#1}",
    "parts/one.tex": "\n\\[ a + a\n = \\twice{a}\n + 0 \\]",
}


@pytest.fixture
def links(tmp_path):
    def read(body, side=""):
        (tmp_path / "paper.tex").write_text(body, encoding="utf-8")
        (tmp_path / "paper.kronproof").write_text(side, encoding="utf-8")
        return read_manuscript(tmp_path / "paper.tex").links

    return read


def facts(link):
    return [to_latex(fact.statement) for fact in link.question.facts]


def packed(kind, folder, members):
    path = folder / kind
    if kind == "paper.zip":
        with zipfile.ZipFile(path, "w") as archive:
            for name, text in members.items():
                archive.writestr(name, text)
    elif kind == "2401.00001":
        with tarfile.open(path, "w:gz") as archive:
            for name, text in members.items():
                entry = tarfile.TarInfo(name)
                entry.size = len(text)
                archive.addfile(entry, io.BytesIO(text.encode()))
    else:
        for name, text in members.items():
            (path / name).parent.mkdir(parents=True, exist_ok=True)
            (path / name).write_bytes(b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode())
    return path


@pytest.mark.parametrize("kind", ["folder", "paper.zip", "2401.00001"])
def test_a_folder_and_an_archive_read_alike(kind, tmp_path):
    (link,) = read_manuscript(packed(kind, tmp_path, PROJECT)).links
    assert (link.source, link.latex) == (("parts/one.tex", 3, 4), "a + a = 2 a + 0")


def test_one_gzipped_file(tmp_path):
    (tmp_path / "paper.gz").write_bytes(gzip.compress(b"\\[ a \\le b \\]"))
    assert len(read_manuscript(tmp_path / "paper.gz").links) == 1


@pytest.mark.parametrize("kind", ["paper.zip", "2401.00001"])
def test_an_archive_writes_nothing(kind, tmp_path):
    (tmp_path / "inner").mkdir()
    path = packed(kind, tmp_path / "inner", PROJECT | {"../outside.tex": "x"})
    read_manuscript(path)
    assert [file for file in tmp_path.rglob("*") if file.is_file()] == [path]


def test_only_latex_files_at_relative_paths_are_read(tmp_path):
    for name in ("other.tex", "notes.txt"):
        (tmp_path / name).write_text(r"\[ a = b \]")
    (tmp_path / "disguised.tex").symlink_to(tmp_path / "notes.txt")
    names = [(tmp_path / "other").as_posix(), "notes.txt", "disguised", "paper"]
    (tmp_path / "paper.tex").write_text("".join(rf"\input{{{name}}}" for name in names))
    manuscript = read_manuscript(tmp_path / "paper.tex")
    assert (manuscript.links, len(manuscript.notes)) == ([], 4)


def test_sizes_and_doubtful_inputs_are_refused(tmp_path, monkeypatch):
    with pytest.raises(ClaimError, match="several main files"):
        read_manuscript(packed("folder", tmp_path, {"a.tex": MAIN, "b.tex": MAIN}))
    (tmp_path / "paper.pdf").write_bytes(b"%PDF")
    with pytest.raises(ClaimError, match=r"is not a \.tex file"):
        read_manuscript(tmp_path / "paper.pdf")
    monkeypatch.setattr(files, "MAX_BYTES", 10)
    with pytest.raises(ClaimError, match="more than"):
        read_manuscript(packed("paper.zip", tmp_path, PROJECT))


@pytest.mark.parametrize(
    ("display", "expected"),
    [
        (
            r"\begin{align} a &< b \\ &\quad + c \nonumber \\ &\le d. \end{align}",
            ["a < b + c", r"b + c \le d"],
        ),
        (r"\begin{eqnarray*} a &<& b = \\ &=& c \end{eqnarray*}", ["a < b", "b = c"]),
        (r"\begin{gather} a < b \\ c < d \end{gather}", ["a < b", "c < d"]),
        (r"$$ a < b, \qquad c < d \text{ and } p < q $$", ["a < b", "c < d", "p < q"]),
        (r"\[ \begin{aligned} a &\overset{(i)}{<} b \end{aligned} \]", ["a < b"]),
        (r"\begin{align} a &< b && \text{if } t > 0 \\ &< c \end{align}", ["a < b", "b < c"]),
        (
            r"\begin{multline} a < \left(b \right. \\ \left. + c \right) d \end{multline}",
            ["a < (b + c) d"],
        ),
        (r"\[ a < b \implies c < d \]", ["a < b", "c < d"]),
        (r"\begin{IEEEeqnarray}{rCl} a &<& b \end{IEEEeqnarray}", ["a < b"]),
    ],
)
def test_displays_are_cut_into_links(links, display, expected):
    assert [link.latex for link in links(display)] == expected


@pytest.mark.parametrize(
    "bad",
    [
        r"\[ a < (b \]",
        r"\def\f{\f\f}\[ a < \f \]",
        r"\[ a < " + "{" * 99 + "b" + "}" * 99 + r"\]",
        "\\[ a < {( b\n\n",
    ],
)
def test_a_bad_display_costs_only_itself(links, bad):
    assert [link.verdict for link in links(bad + r"\[ c < d \]")] == ["unread", "open"]


def test_a_proof_has_its_hypotheses_but_not_its_conclusion_nor_what_comes_later(links):
    _, link, _ = links(
        r"""\begin{lemma}\label{l} Let $a < b$. Then \[ a < 2b. \] \end{lemma}
        \begin{proof} We want to show $a < 3b$. By \ref{l}, \[ a + 1 < 2b + 1. \]
        So \[ a < 4b. \] \end{proof}"""
    )
    assert facts(link) == ["a < b"]


def test_the_cases_of_a_display_are_no_facts(links):
    *_, link = links(
        r"Define \[ g(x) = x \text{ for } x > a, \\ g(x) = a \text{ for } x \le a. \]"
        r"So \[ g(y) < a \]"
    )
    assert facts(link) == []


def test_a_reason_ends_with_its_row(links):
    first, second = links(r"\[ a < b \quad \text{(by Lemma 1)} \\ \implies a < 2b \]")
    assert (facts(first), facts(second)) == ([], ["a < b"])


def test_a_recurrence_does_not_prove_itself(links):
    *_, link = links(
        r"\begin{lemma} Then \[ x_{t+1} = 2 x_t \] \end{lemma}"
        r"\begin{proof} So \[ x_{k+1} = 2 x_k \] \end{proof}"
    )
    assert facts(link) == []


def test_a_fact_ends_with_its_proof_or_its_case(links):
    (link,) = links(
        r"\begin{proof} Let $a = 2b$. \end{proof} If $a = b$, we are done. So \[ a < b^2 \]"
    )
    assert facts(link) == []


def test_a_definition_with_an_unseen_dependence_is_not_instantiated(links):
    *_, link = links(r"Define \[ d(X) := h(X'), \quad g(X) := X^2. \] Then \[ d(Y) < g(Y) \]")
    assert sorted(len(fact.parameters) for fact in link.question.facts) in ([1], [0, 1])


def test_directives_in_comments_and_beside_the_paper(links):
    body = "% kronproof: given 0 < eta <= 1/L\n\\[ \\eta L < 2 \\label{a} \\] \\[ L < 1 \\]"
    first, second = links(body, side="a given L > 2\n# a remark\npaper.tex:2 complete")
    assert facts(first) == ["L > 2", r"\eta \le \frac{1}{L}", r"0 < \eta"]
    assert first.question.is_context_whole
    assert not second.question.is_context_whole


@pytest.mark.parametrize(
    ("body", "side", "message"),
    [
        ("% kronproof: assume x > 0", "", r"paper\.tex:1: .*no directive"),
        ("% kronproof: given x", "", "not a condition"),
        ("% kronproof: use nowhere\n\\[ a < b \\]", "", "no earlier equation"),
        ("", "\neq:lost ignore", r"paper\.kronproof:2: no display"),
    ],
)
def test_a_wrong_directive_names_its_place(links, body, side, message):
    with pytest.raises(ClaimError, match=message):
        links(body, side)


@pytest.mark.parametrize(
    ("preamble", "side", "expected"),
    [
        (
            r"""\def\loop#1{\ifx\loop#1\else\one{#1}\expandafter\loop\fi}
            \def\one#1{\expandafter\def\csname v#1\endcsname{\mathbf{#1}}} \loop xy\loop""",
            r"\vx + \vy",
            r"\mathbf{x} + \mathbf{y}",
        ),
        (
            r"\NewDocumentCommand\N{s o m}{\IfBooleanT{#1}{-}\IfValueTF{#2}{#2}{2}#3}",
            r"\N{a} + \N[3]{b} \N*{c}",
            "2 a + 3 b - 2 c",
        ),
        (r"\newcommand\f[1]{\ifthenelse{\equal{#1}{}}{a}{#1}}", r"\f{} + \f{b}", "a + b"),
        (r"\newcommand\f[1]{\if\relax\detokenize{#1}\relax a\else#1\fi}", r"\f{}+\f{b}", "a + b"),
        (r"\def\f{\@ifnextchar[{\g}{a}} \def\g[#1]{#1}", r"\f + \f[b]", "a + b"),
        (r"\newcommandx\f[1][usedefault, 1={2}]{a^{#1}}", r"\f + \f[3]", "a^{2} + a^{3}"),
        (
            r"\def\T{\mkern-1.5mu\mathsf{T}}",
            r"x^{\T} y + x'^T y",
            r"x^\top y + {x^{\prime}}^\top y",
        ),
    ],
)
def test_macros_that_choose_or_loop(links, preamble, side, expected):
    (link,) = links(rf"{preamble} \[ {side} \le z \]")
    assert link.latex == rf"{expected} \le z"


def test_words_between_rows_are_prose(links):
    found = links(r"\begin{align} a &< b \\ \intertext{and, for $t > 0$,} t &< c \end{align}")
    assert [link.latex for link in found] == ["a < b", "t < c"]


@pytest.mark.parametrize(
    ("body", "verdict"),
    [
        (r"Let $z \in \mathbb{C}$. \[ z^2 + 1 \ne 0 \]", "open"),
        (r"\[ 50 \cdot 50 = 2,500 \]", "unread"),
        (r"\[ 7/2 = 3\frac{1}{2} \]", "unread"),
    ],
)
def test_what_would_be_misread_is_not_asked(links, body, verdict):
    (link,) = links(body)
    assert (link.verdict, link.question) == (verdict, None)
