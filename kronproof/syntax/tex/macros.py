"""Macros: their definitions, and their expansion within limits. Nothing else of TeX is run."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from functools import cache
from itertools import chain
from typing import NamedTuple

from kronproof.logic.errors import ClaimError
from kronproof.syntax.tex.branches import CHOICES, NO_VALUE, STARRED, chosen
from kronproof.syntax.tex.counts import Counts
from kronproof.syntax.tex.tokens import SPACE, Stream, Token, braced, spelling, tokenize
from kronproof.syntax.tex.vocabulary import COMMON_MACROS, FIXED, SPELLINGS

MAX_EXPANSION = 20_000  # tokens from one use of a macro
MAX_TOKENS = 5_000_000

RUNAWAY = r"\runaway@macro"  # stands for a use that passed the limit


class Parameter(NamedTuple):
    """How an argument is read: up to a token, in braces, in brackets, or as a star."""

    closing: str = ""
    default: Sequence[Token] | None = None
    is_a_star: bool = False

    def read(self, stream: Stream) -> Sequence[Token]:
        if self.is_a_star:
            return [Token(STARRED if stream.accept("*") else NO_VALUE)]
        if self.default is not None:
            given = stream.optional()
            return self.default if given is None else given
        return stream.until(self.closing) if self.closing else stream.argument()


class Macro(NamedTuple):
    """A definition.

    Attributes:
        opening: A token that must come before the arguments.
        takes_a_size: Whether a star or a size such as `[\\big]` may follow, and is passed over.
        is_alias: Whether the body is a command that is not to be expanded again.
    """

    body: Sequence[Token]
    parameters: Sequence[Parameter] = ()
    opening: str = ""
    takes_a_size: bool = False
    is_alias: bool = False

    def expansion(self, use: Token, stream: Stream) -> list[Token]:
        """The body with its arguments. Its own tokens take the place of the use."""
        if self.takes_a_size and not stream.accept("*"):
            stream.optional()
        if self.opening:
            stream.accept(self.opening)
        arguments = {str(n): x.read(stream) for n, x in enumerate(self.parameters, 1)}
        result: list[Token] = []
        body = iter(self.body)
        for token in body:
            if token.text == "#" and (token := next(body, token)).text in arguments:
                result += arguments[token.text]
            else:
                result.append(use.saying(token.text))
            if len(result) > MAX_EXPANSION:
                break
        return result


class Expander:
    """Learns definitions from the tokens that pass through it, and writes out their uses.

    Attributes:
        commands: What to do at each command that acts. A document adds those that read files.
    """

    def __init__(self, macros: dict[str, Macro] | None = None) -> None:
        self.macros = dict(_common_macros() if macros is None else macros)
        self.switches = {r"\iftrue": True, r"\iffalse": False, r"\ifmmode": True}
        self.counts = Counts(lambda token: spelling(self._meaning(token).body))
        self.commands: dict[str, Callable[[Token, Stream], Iterable[Token] | None]] = {
            **dict.fromkeys(_NEW_COMMANDS, self._new_command),
            **dict.fromkeys((r"\def", r"\gdef", r"\edef", r"\xdef"), self._def),
            **dict.fromkeys(_DOCUMENT_COMMANDS, self._document_command),
            **dict.fromkeys((r"\newenvironment", r"\renewenvironment"), self._environment),
            **dict.fromkeys(_DELIMITERS, self._delimiters),
            **dict.fromkeys((r"\newcommandx", r"\renewcommandx"), self._keyed_command),
            r"\let": self._let,
            r"\expandafter": self._expand_after,
            r"\DeclareMathOperator": self._operator,
            r"\newif": self._new_switch,
            r"\newcount": self.counts.declare,
        }
        self._count = 0

    def learn(self, tokens: Iterable[Token]) -> None:
        """Take the definitions of a style file, and nothing else."""
        stream = Stream(tokens)
        while stream:
            if (token := stream.take()).text in self.commands and token.text != r"\expandafter":
                self.commands[token.text](token, stream)

    def expand(self, tokens: Iterable[Token]) -> Iterator[Token]:
        stream = Stream(tokens)
        floor, spent = len(stream), 0  # how much of the stream is source, and what lies above cost
        self._spend(floor)
        while stream:
            if len(stream) <= floor:
                spent = 0
            token = stream.take()
            floor = min(floor, len(stream))
            if not token.is_command:
                yield token
            elif token.text in self.commands:
                yield from self.commands[token.text](token, stream) or ()
            elif (macro := self._macro(token, stream)) is None:
                yield token
            elif macro.is_alias:
                yield token.saying(macro.body[0].text)
            else:
                expansion = macro.expansion(token, stream)
                floor = min(floor, len(stream))
                spent += len(expansion) + 1
                self._spend(len(expansion) + 1)
                stream.put_back(expansion)
                if spent > MAX_EXPANSION:
                    stream.drop_to(floor)
                    yield token.saying(RUNAWAY)

    def _spend(self, tokens: int) -> None:
        self._count += tokens
        if self._count > MAX_TOKENS:
            raise ClaimError(f"with its macros written out, it has over {MAX_TOKENS:,} tokens")

    def _macro(self, token: Token, stream: Stream) -> Macro | None:
        """What the command stands for. Of a conditional, only the branch taken is kept."""
        name = token.text
        if name in (r"\begin", r"\end"):
            argument = stream.argument()
            if macro := self.macros.get(f"{name} {spelling(argument)}"):
                return macro
            stream.put_back(braced(argument, token))
        elif SPELLINGS.get(name, name) in (r"\frac", r"\binom") and name not in self.macros:
            # A macro is one argument, whatever it expands to.
            top, bottom = stream.argument(), stream.argument()
            stream.put_back([*braced(top, token), *braced(bottom, token)])
        elif name in CHOICES:
            return Macro(chosen(name, stream))
        elif name == r"\csname":
            letters = (self._meaning(x).body for x in stream.until(r"\endcsname"))
            return Macro([Token("\\" + spelling(chain.from_iterable(letters)))])
        elif (is_kept := self._keeps_branch(name, stream)) is not None:
            if not is_kept:
                self._skip_branch(stream)
            return Macro(())
        elif name in self.counts.values:
            self.counts.follow(name, stream)
        return self.macros.get(name)

    def _keeps_branch(self, name: str, stream: Stream) -> bool | None:
        """Whether what follows is typeset. None if the command is no conditional that is known."""
        if name in _COMPARISONS:
            return self._compare(stream)
        if name == r"\ifnum":
            return self.counts.compare(stream)
        if name == r"\ifdefined":
            return stream.word() in self.macros
        return name == r"\fi" if name in (r"\else", r"\fi") else self.switches.get(name)

    def _meaning(self, token: Token) -> Macro:
        return self.macros.get(token.text) or Macro([token])

    def _compare(self, stream: Stream) -> bool:
        """Whether the next two tokens mean the same. A command that is not known is undefined."""
        tokens: list[Token] = []
        while stream and len(tokens) < 2:
            stream.skip_blanks()
            if stream.accept(r"\detokenize"):
                stream.put_back(stream.argument())
            elif stream:
                tokens.append(stream.single())
        if any(token.text in _UNDEFINED for token in tokens):
            return all(token.is_command and token.text not in self.macros for token in tokens)
        return len({spelling(self._meaning(token).body) for token in tokens}) == 1

    def _expand_after(self, token: Token, stream: Stream) -> None:
        held = [stream.take()] if stream else []
        while stream.accept(r"\expandafter") and stream:
            held.append(stream.take())
        if stream.peek().startswith("\\"):
            use = stream.take()
            macro = self._macro(use, stream)
            stream.put_back(expansion := macro.expansion(use, stream) if macro else [use])
            self._spend(len(expansion))
        stream.put_back(held)

    def _skip_branch(self, stream: Stream) -> None:
        skipped, depth = [], 0
        while stream:
            skipped.append(token := stream.take())
            if token.text in (r"\else", r"\fi") and not depth:
                return
            depth += (token.text in self.switches or token.text in _TESTS) - (token.text == r"\fi")
        self._spend(len(skipped))
        stream.put_back(skipped)  # it never ends, so it was no conditional

    def _define(self, name: str, macro: Macro) -> None:
        """One that needs TeX's inner workings stays an unknown command."""
        commands = (x.text for x in macro.body if x.text not in CHOICES)
        is_inner = any(x in _INNER or ("@" in x[1:] and x not in self.macros) for x in commands)
        if name not in FIXED and not is_inner:
            self.macros[name] = macro._replace(body=[x for x in macro.body if not x.is_comment])

    def _new_command(self, token: Token, stream: Stream) -> None:
        stream.accept("*")
        name, parameters = stream.word(), _counted(stream)
        macro = Macro(stream.argument(), parameters)
        is_known = self.macros.get(name) not in (None, _common_macros().get(name))
        if not (token.text == r"\providecommand" and is_known):
            self._define(name, macro)

    def _environment(self, token: Token, stream: Stream) -> None:
        """Only one that wraps a display is written out, so that a proof stays a proof."""
        stream.accept("*")
        name, parameters = stream.word(), _counted(stream)
        opening, closing = stream.argument(), stream.argument()
        if any(x.text in _DISPLAY_WORDS for x in opening) and name not in _DISPLAY_WORDS:
            self.macros[rf"\begin {name}"] = Macro(opening, parameters)
            self.macros[rf"\end {name}"] = Macro(closing)

    def _def(self, token: Token, stream: Stream) -> None:
        name = stream.word()
        opening, *marks = spelling(stream.until("{")).split("#")
        closings = [next((x.text for x in tokenize(mark[1:].strip())), "") for mark in marks]
        self._define(name, Macro(stream.until("}"), [*map(Parameter, closings)], opening.strip()))

    def _document_command(self, token: Token, stream: Stream) -> None:
        name, kinds, parameters = stream.word(), Stream(stream.argument()), []
        body = stream.argument()
        while kind := kinds.word():
            if kind not in ("m", "s", "o", "O"):
                return
            default = kinds.argument() if kind == "O" else [Token(NO_VALUE)] * (kind == "o") or None
            parameters.append(Parameter(default=default, is_a_star=kind == "s"))
        self._define(name, Macro(body, parameters))

    def _keyed_command(self, token: Token, stream: Stream) -> None:
        """As LyX writes them, with each default under its number: `[2][usedefault, 1=a]`."""
        name, parameters = stream.word(), _counted(stream)
        keys = Stream(parameters[0].default or () if parameters else ())
        defaults = {}
        while keys:
            entry = Stream(keys.until(","))
            number = spelling(entry.until("="))
            defaults[number] = entry.until("}" if entry.accept("{") else ",")
        parameters = [Parameter(default=defaults.get(str(n + 1))) for n in range(len(parameters))]
        self._define(name, Macro(stream.argument(), parameters))

    def _let(self, token: Token, stream: Stream) -> None:
        name = stream.word()
        stream.accept("=")
        meaning = stream.argument()
        if spelling(meaning) in (r"\relax", r"\undefined"):
            self.macros.pop(name, None)
        elif spelling(meaning) in self.switches:
            self.switches[name] = self.switches[spelling(meaning)]
        elif meaning:
            self._define(name, self.macros.get(spelling(meaning)) or Macro(meaning, is_alias=True))

    def _operator(self, token: Token, stream: Stream) -> None:
        stream.accept("*")
        name, words = stream.word(), stream.word()
        self._define(name, Macro([*tokenize(rf"\operatorname{{{words}}}")]))

    def _delimiters(self, token: Token, stream: Stream) -> None:
        name, parameters = stream.word(), _counted(stream) or [Parameter()]
        opening, closing = stream.argument(), stream.argument()
        body = stream.argument() if token.text.endswith("X") else [*tokenize("#1")]
        whole = [*opening, Token(SPACE), *body, Token(SPACE), *closing]
        self._define(name, Macro(whole, parameters, takes_a_size=True))

    def _new_switch(self, token: Token, stream: Stream) -> None:
        name = stream.word()
        self.switches[name] = False
        for value in (True, False):
            setting = f"\\{name[3:]}{str(value).lower()}"
            self.macros[setting] = Macro([*tokenize(rf"\let{name}\if{str(value).lower()}")])


_NEW_COMMANDS = (r"\newcommand", r"\renewcommand", r"\providecommand", r"\DeclareRobustCommand")
_DOCUMENT_COMMANDS = (r"\NewDocumentCommand", r"\RenewDocumentCommand", r"\DeclareDocumentCommand")
_DELIMITERS = (r"\DeclarePairedDelimiter", r"\DeclarePairedDelimiterX")
_UNDEFINED = (r"\undefined", r"\@undefined", r"\UnDeFiNeD")
_COMPARISONS = (r"\if", r"\ifx")
_OTHER_TESTS = (r"\ifnum", r"\ifdim", r"\ifdefined", r"\ifcase", r"\ifodd", r"\ifcsname")
_TESTS = (*_COMPARISONS, *_OTHER_TESTS)
_INNER = (*_OTHER_TESTS, r"\setbox", r"\sbox", r"\ooalign")
_DISPLAY_WORDS = ("equation", "align", "aligned", "eqnarray", "gather", "multline", r"\[")


def _counted(stream: Stream) -> list[Parameter]:
    """The parameters that `[2][default]` declares."""
    count = 0
    with suppress(ValueError):
        count = min(int(spelling(stream.optional() or ())), 9)
    default = stream.optional()
    return [Parameter(default=default if n == 0 else None) for n in range(count)]


@cache
def _common_macros() -> dict[str, Macro]:
    expander = Expander({})
    expander.learn(tokenize(COMMON_MACROS))
    return expander.macros
