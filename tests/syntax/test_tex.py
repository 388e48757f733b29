"""Reading LaTeX formulas: macros, the grammar, and claims that are given in LaTeX."""

import random
import re

import pytest

from kronproof import prove
from kronproof.logic import ClaimError
from kronproof.syntax.claims import parse_claim
from kronproof.syntax.tex.conventions import Conventions
from kronproof.syntax.tex.expression import Op, walk
from kronproof.syntax.tex.grammar import Grammar
from kronproof.syntax.tex.layout import items_of
from kronproof.syntax.tex.macros import RUNAWAY, Expander
from kronproof.syntax.tex.printing import to_latex
from kronproof.syntax.tex.standalone import from_latex
from kronproof.syntax.tex.tokens import spelling, tokenize

PIECES = r"+ - / ( ) [ ] | \| { } , = \le \cdot \circ \log \sqrt \frac \sum \int \hat ! \foo"


def expanded(source):
    return list(Expander().expand(tokenize(source)))


def read(source):
    items = items_of(expanded(source))
    return Grammar(Conventions(), items).expression(items)


@pytest.mark.parametrize(
    ("source", "result"),
    [
        (r"\newcommand{\f}[2][0]{#1+#2}\f{x},\f[1]y", "0+x,1+y"),
        (r"\def\f(#1,#2){#2#1}\f(a,b)", "ba"),
        (r"\def\a{x}\let\b\a\def\a{y}\a\b", "yx"),
        (r"\let\old\alpha\renewcommand\alpha{\old^2}\alpha", r"\alpha^2"),
        (r"\DeclareMathOperator*{\Tr}{Tr}\Tr", r"\operatorname{Tr}"),
        (r"\DeclarePairedDelimiter\br{[}{]}\br*{x}\br[\big]{y}", "[ x ][ y ]"),
        (r"\NewDocumentCommand\f{O{1}m}{#1#2}\f{x}", "1x"),
        (r"\newif\iflong\longtrue\iflong a\else b\fi\iffalse c\fi", "a"),
        (r"\def\full{0}\ifnum\full=1 a\else b\fi\ifnum -2<\full c\fi", "bc"),
        (r"\newcount\v\v=12\ifnum\v>11 a\else b\fi\ifnum\v=1 c\fi", r"\v=12 a"),
        (r"\newcount\v\v=1\advance\v1\ifnum\v=1 a\fi", r"\v=1\advance\v1\ifnum\v=1 a"),
        (r"\def\f{}\ifdefined\f a\fi\ifdefined\g b\else c\fi", "ac"),
        (r"\def\f{x}\providecommand\f{y}\f", "x"),
        (r"a\verb|$|b", "a b"),
    ],
)
def test_macros_are_written_out(source, result):
    assert spelling(expanded(source)) == result


@pytest.mark.parametrize("definition", [r"\def\f{\f}", r"\def\f{x\f\f}", r"\def\f#1{\f{#1#1}}"])
def test_a_runaway_macro_costs_only_its_own_use(definition):
    assert spelling(expanded(definition + r"\f{a} after")).endswith("after")
    assert RUNAWAY in [token.text for token in expanded(definition + r"\f{a}")]


def test_the_body_of_a_macro_takes_the_line_of_its_use():
    (token,) = (x for x in expanded("\\def\\f{=}\n\n\\f") if x.text == "=")
    assert token.line == 3


@pytest.mark.parametrize(
    ("source", "same"),
    [
        (r"\frac12 x", r"\dfrac{1}{2}\,x"),
        (r"{a \over b}", "a/b"),
        ("1/2n", r"\frac{1}{2n}"),
        (r"\left\| x \right\|^2", "||x||^2"),
        (r"2|x| + 3|y|", r"2\lvert x\rvert + 3\left|y\right|"),
        ("|a||b|", r"|a| \cdot |b|"),
        (r"\log x y", r"\log(x) y"),
        (r"\log^2 x", r"(\log x)^2"),
        ("e^{x}", r"\exp(x)"),
        ("n(n+1) + n", r"n \cdot (n+1) + n"),
        (r"\sum_{i \in [n]} a_i", r"\sum_{1 \le i \le n} a_i"),
        (r"\sum_{i=1}^n a_i + b_i", r"\sum_{i=1}^n (a_i + b_i)"),
        (r"\sum_{i=1}^n a_i + b", r"(\sum_{i=1}^n a_i) + b"),
        (r"\underbrace{a b}_{= c}", "ab"),
        (r"\left. x^2 \right|_{x=a}", "a^2"),
        (r"\int f(x) \, d\mu(x)", r"\int f(y) \, \mu(dy)"),
    ],
)
def test_spellings_that_are_read_alike(source, same):
    assert read(source) == read(same)
    assert all(part.op is not Op.UNREAD for part in walk(read(source)))


@pytest.mark.parametrize(
    ("source", "other"),
    [
        ("x_{ij}", "x_{ji}"),
        ("x^{(k)}", "x^k"),
        (r"\hat{x}", "x"),
        (r"\mathbf{x}", "x"),
        ("f(x)", "f x"),
        (r"\frac{dy}{dx}", r"\frac{y}{x}"),
        (r"\mathbb{E}[X \mid Y]", r"\mathbb{E}[X]"),
        (r"\|x\|_A", r"\|x\|"),
        (r"\sin^{-1} x", r"(\sin x)^{-1}"),
    ],
)
def test_spellings_that_are_kept_apart(source, other):
    assert read(source) != read(other)


def test_dots_make_a_sum_only_where_the_terms_show_its_step():
    assert read(r"a_1 + a_2 + \dots + a_n").text == "Sum"
    assert read(r"a_1 + a_3 + \dots + a_n").op is Op.UNREAD


def test_no_letter_is_lost_from_any_string_of_tokens():
    pieces = PIECES.split()
    generator = random.Random(0)
    for _ in range(400):
        words = [*generator.choices(pieces, k=5), *"pqrs"]
        generator.shuffle(words)
        source = " ".join(words)
        letters = re.sub(r"\\[A-Za-z]+", "", to_latex(read(source)))
        assert set("pqrs") <= set(letters), source


@pytest.mark.parametrize(
    ("latex", "types", "text"),
    [
        (r"\frac{a+b}{2} \geq \sqrt{ab}", {}, "(a + b)/2 >= sqrt(a*b)"),
        (r"$e^x \ge 1 + x$", {}, "exp(x) >= 1 + x"),
        (r"|A| \le x_i^{n}", {}, "Abs(A) <= x_i^n"),
        (r"\sum_{i=1}^n a_i \ge a_1", {"a": "real[1..n]"}, "Sum(a[i], (i, 1, n)) >= a[1]"),
        (r"f(x+1) \ge f(x)", {"f": "function(real)"}, "f(x + 1) >= f(x)"),
        (r"\mathbb{E}[X] \le 1", {"X": "random real"}, "Mean(X) <= 1"),
    ],
)
def test_a_claim_in_latex_is_the_claim_in_text(latex, types, text):
    (show,), found = from_latex([latex], types)
    assert parse_claim(show, vars=found, declare=True) == parse_claim(
        text, vars=found, declare=True
    )


@pytest.mark.parametrize(
    "latex",
    [
        r"\Gamma(x) \ge 1",
        r"\foo{x} \ge 1",
        r"a \oplus b = b",
        r"\sum_i a_i \ge 0",
        r"\frac{a}{b}",
        r"\E[X] \ge 0",
    ],
)
def test_a_claim_that_is_not_understood_is_refused(latex):
    with pytest.raises(ClaimError):
        from_latex([latex], {})


def test_prove_takes_latex_beside_text():
    assert prove(r"\eta^2 \le \eta", given=["0 < eta < 1"]).verdict == "proved"


@pytest.mark.parametrize(
    "latex",
    [
        *(r"0 < a, b \le 1", r"\log xy \le 1", r"\mathbb{E}(X)^2 \le 1"),
        *(r"f'(x) \le 1", r"f^{-1}(x) \le 1", r"f^{(2)}(x) \le 1"),
        *(r"x^10 \le 1", r"x \le 1,500", r"x \le 2\frac{1}{2}"),
    ],
)
def test_what_has_another_usual_reading_is_refused(latex):
    with pytest.raises(ClaimError):
        from_latex([latex], {"f": "function(real)", "X": "random real"})


def test_a_strict_limit_that_is_not_whole_loses_no_term():
    (text,), _ = from_latex([r"\sum_{n/2 < k < 3n/2} k = 0"], {})
    expected = "Sum(k, (k, floor(n/2) + 1, ceiling(3*n/2) - 1)) == 0"
    assert parse_claim(text, vars={"n": "integer"}) == parse_claim(expected, vars={"n": "integer"})
