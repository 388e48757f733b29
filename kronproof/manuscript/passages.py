"""A manuscript as a run of passages: sentences, formulas, headings and the ends of blocks."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from kronproof.syntax.tex.layout import environment_body
from kronproof.syntax.tex.tokens import PARAGRAPH, Stream, Token, braced, spelling
from kronproof.syntax.tex.vocabulary import REFERENCES

PLAIN_PROOF = "proof without an environment"

_TOMBSTONES = (r"\qed", r"\qedsymbol", r"\QED", r"\Box", r"\square", r"\blacksquare", r"\endproof")
_DISPLAYS = re.compile(
    r"(equation|align|flalign|x?x?alignat|gather|multline|eqnarray|IEEEeqnarray|displaymath|dmath"
    r"|empheq)\*?"
)
_WITH_AN_ARGUMENT = ("alignat", "xalignat", "xxalignat", "IEEEeqnarray", "empheq")
_PASSED_OVER = re.compile(r"(tikz\w*|tabular\w*|algorithm\w*|thebibliography|figure|table)\*?")
_HEADINGS = (r"\part", r"\chapter", r"\section", r"\subsection", r"\subsubsection", r"\paragraph")
_ASIDES = (r"\cite", r"\citep", r"\citet", r"\index", r"\lean", r"\includegraphics")
_DIRECTIVE = re.compile(r"%+\s*kronproof\s*:(.*)")
_UPDATE = re.compile(r"[^=<>]*[_^][^=<>]*(=|\\gets|\\leftarrow)")
_ABBREVIATIONS = ("e", "g", "i", "eq", "eqs", "eqn", "cf", "resp", "s", "t", "a", "d", "w", "r")


class Formula(NamedTuple):
    tokens: list[Token]
    is_display: bool


class Sentence(NamedTuple):
    """Words in lower case and formulas in their order, and the labels that it cites."""

    parts: list[str | Formula]
    cited: list[str]


class Heading(NamedTuple):
    """The start of a section, and any theorems that it says it proves. A chapter has level 1."""

    level: int
    proves: list[str]


class Begin(NamedTuple):
    """The start of an environment, and the labels that its title cites."""

    name: str
    cited: list[str]


class End(NamedTuple):
    name: str


class Label(NamedTuple):
    name: str


class Comment(NamedTuple):
    """What follows `% kronproof:`."""

    text: str
    token: Token


Passage = Sentence | Heading | Begin | End | Label | Comment


def passages(tokens: Iterable[Token]) -> Iterator[Passage]:
    stream, sentence = Stream(tokens), Sentence([], [])
    while stream:
        token = stream.take()
        found: list[Passage] = []
        ends = token.text in (PARAGRAPH, r"\item") or _is_full_stop(token, sentence)
        if (formula := _formula(token, stream)) is not None:
            sentence.parts.append(formula)
            yield from filter(None, map(_comment, formula.tokens))
            ends = formula.is_display and _ends_in_a_full_stop(formula.tokens)
            if formula.tokens and formula.tokens[-1].text in _TOMBSTONES:
                found, ends = [End(PLAIN_PROOF)], True
        elif token.text in (r"\begin", r"\end", *_HEADINGS):
            found, ends = _boundary(token, stream), True
        elif token.text == r"\label":
            yield Label(stream.word())
        elif token.text in _TOMBSTONES:
            found, ends = [End(PLAIN_PROOF)], True
        elif token.text in (*REFERENCES, r"\uses"):
            stream.accept("*")
            sentence.cited.extend(x.strip() for x in stream.word().split(","))
        elif token.text in _ASIDES:
            stream.optional()
            stream.argument()
        elif comment := _comment(token):
            yield comment
        elif token.text[0].isalpha() or token.text in ",;:":
            sentence.parts.append(token.text.lower())
        if (ends or token.text == ":") and _announces_a_proof(sentence):
            yield Begin(PLAIN_PROOF, sentence.cited)
            sentence = Sentence([], [])
        elif ends and (sentence.parts or sentence.cited):
            yield sentence
            sentence = Sentence([], [])
        yield from found
    yield sentence


def labels_in(tokens: list[Token], commands: Iterable[str]) -> Iterator[tuple[Token, str]]:
    """Each of these commands, with its argument."""
    stream = Stream(tokens)
    while stream:
        if (token := stream.take()).text in commands:
            yield token, stream.word()


def _comment(token: Token) -> Comment | None:
    match = _DIRECTIVE.match(token.text)
    return Comment(match[1].strip(), token) if match else None


def _announces_a_proof(sentence: Sentence) -> bool:
    """As "Proof." or "Proof of Lemma 2:" does."""
    words = [x for x in sentence.parts if x != ":"]
    is_named = words[1:2] == ["of"] and len(words) == 3 and bool(sentence.cited)
    return words[:1] == ["proof"] and (len(words) == 1 or is_named)


def _is_full_stop(token: Token, sentence: Sentence) -> bool:
    return token.text in ".?" and bool(sentence.parts) and sentence.parts[-1] not in _ABBREVIATIONS


def _ends_in_a_full_stop(tokens: list[Token]) -> bool:
    ending = re.sub(
        r"\\(label|tag\*?|end)\{[^{}]*\}|\\(qedhere|nonumber)|[\s}]", "", spelling(tokens)
    )
    return ending.endswith(".") and not ending.endswith(r"\right.")


def _formula(token: Token, stream: Stream) -> Formula | None:
    """One that is never closed ends with its paragraph."""
    if token.text == "$":
        is_display = stream.peek() == "$"
        if is_display:
            stream.take()
        tokens = stream.until("$")
        if is_display and stream.peek() == "$":
            stream.take()
        return Formula(tokens, is_display)
    if token.text in (r"\(", r"\["):
        return Formula(stream.until(r"\)" if token.text == r"\(" else r"\]"), token.text == r"\[")
    if token.text != r"\begin":
        return None
    argument = stream.argument()
    if not _DISPLAYS.fullmatch(name := spelling(argument)):
        stream.put_back(braced(argument, token))
        return None
    if name.startswith(("dmath", "empheq")):
        stream.optional()
    if name.startswith(_WITH_AN_ARGUMENT):
        stream.argument()
    body = Stream(environment_body(stream))
    rows = _before_words(body)
    if body:  # the words are prose, and the other rows a display of their own
        words, rest = body.argument(), body.rest()
        opening, closing = (
            [token.saying(x) for x in (command, "{", "align", "}")]
            for command in (r"\begin", r"\end")
        )
        stream.put_back([*words, *opening, *rest, *closing])
    return Formula(rows, True)


def _before_words(body: Stream) -> list[Token]:
    """The tokens up to an `\\intertext` that is in no inner environment, which is taken too."""
    rows, depth = [], 0
    while body:
        token = body.take()
        depth += (token.text == r"\begin") - (token.text == r"\end")
        if token.text in (r"\intertext", r"\shortintertext") and not depth:
            break
        rows.append(token)
    return rows


def _boundary(token: Token, stream: Stream) -> list[Passage]:
    if token.text in _HEADINGS:
        stream.accept("*")
        stream.optional()
        title = stream.argument()
        is_a_proof = spelling(title).lower().startswith(("proof", "the proof"))
        cited = [label for _, label in labels_in(title, REFERENCES)]
        stream.put_back([*(x for x in title if not is_a_proof), token.saying(PARAGRAPH)])
        return [Heading(_HEADINGS.index(token.text), cited if is_a_proof else [])]
    name = stream.word()
    if token.text == r"\end":
        return [End(name)]
    if _PASSED_OVER.fullmatch(name):
        inside = [x for x in passages(environment_body(stream)) if isinstance(x, Sentence)]
        formulas = (x for y in inside for x in y.parts if isinstance(x, Formula))
        updates = map(_update, formulas) if name.startswith("algorithm") else ()
        return [*filter(None, updates), *filter(_has_a_display, inside)]
    return [Begin(name, [label for _, label in labels_in(stream.optional() or [], REFERENCES)])]


def _update(formula: Formula) -> Sentence | None:
    """A line of an algorithm that gives the next term of a sequence defines that."""
    if formula.is_display or not _UPDATE.match(spelling(formula.tokens)):
        return None
    tokens = [x.saying("=") if x.text in (r"\gets", r"\leftarrow") else x for x in formula.tokens]
    return Sentence(["define", Formula(tokens, False)], [])


def _has_a_display(sentence: Sentence) -> bool:
    return any(isinstance(part, Formula) and part.is_display for part in sentence.parts)
