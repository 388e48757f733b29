"""LaTeX as tokens that remember their file and line, and a stream that reads arguments."""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from pylatexenc.latexwalker import LatexWalker, LatexWalkerEndOfStream

SPACE, PARAGRAPH = " ", r"\par"

# pylatexenc reads commands and comments. It takes plain text a character at a time, which is slow.
_PLAIN = re.compile(r"[A-Za-z]+|\s+|[^\\%]")
_REST_OF_NAME = re.compile(r"@[A-Za-z@]*[ \t]*")
_VERBATIM = re.compile(
    r"""\\(?:verb\*?|lstinline)(?P<mark>[^A-Za-z\s{\[]).*?(?P=mark)
    |\\(?:url|href)\{[^{}\n]*\}
    |\\begin\{(?P<name>[Vv]erbatim\*?|lstlisting|minted|comment|filecontents\*?)\}
        (?s:.*?)(?:\\end\{(?P=name)\}|\Z)""",
    re.VERBOSE,
)


class Token(NamedTuple):
    """A command with its backslash, a run of letters, a comment, or one other character."""

    text: str
    file: str = ""
    line: int = 0

    @property
    def is_command(self) -> bool:
        return self.text[0] == "\\"

    @property
    def is_comment(self) -> bool:
        return self.text[0] == "%"

    def saying(self, text: str) -> "Token":
        """Another token at the same place."""
        return Token(text, self.file, self.line)


def tokenize(source: str, file: str = "") -> Iterator[Token]:
    """All but what is verbatim. Any white space is one `SPACE`, or a `PARAGRAPH`."""
    walker, position, line = LatexWalker(source), 0, 1
    while position < len(source):
        if plain := _PLAIN.match(source, position):
            text, end = plain.group(), plain.end()
            if text.isspace():
                text = PARAGRAPH if text.count("\n") > 1 else SPACE
        elif verbatim := _VERBATIM.match(source, position):
            text, end = SPACE, verbatim.end()
        else:
            text, end = _command_or_comment(walker, position)
        yield Token(text, file, line)
        line += source.count("\n", position, end)
        position = end


def _command_or_comment(walker: LatexWalker, position: int) -> tuple[str, int]:
    try:
        token = walker.get_token(position, environments=False)
    except LatexWalkerEndOfStream:  # a last backslash
        return SPACE, position + 1
    end = position + token.len
    if token.tok == "comment":
        return f"%{token.arg}", end
    if token.tok != "macro":
        return token.arg, end
    if token.arg.isspace():
        return "\\ ", end
    # Style files take @ for a letter.
    last = position + (1 if token.arg == "@" else token.len - len(token.post_space))
    if (token.arg.isalpha() or token.arg == "@") and (rest := _REST_OF_NAME.match(walker.s, last)):
        return walker.s[position : rest.end()].strip(), rest.end()
    return f"\\{token.arg}", end


def spelling(tokens: Iterable[Token]) -> str:
    """The tokens as LaTeX again."""
    parts: list[str] = []
    for token in tokens:
        if parts and parts[-1][0] == "\\" and parts[-1][-1].isalpha() and token.text[0].isalpha():
            parts.append(SPACE)
        if not token.is_comment:
            parts.append(token.text)
    return " ".join("".join(parts).split())


def braced(tokens: Iterable[Token], place: Token) -> list[Token]:
    return [place.saying("{"), *tokens, place.saying("}")]


class Stream:
    """Tokens to take one by one, or as the arguments of a command. Taken ones can be put back."""

    def __init__(self, tokens: Iterable[Token]) -> None:
        self._ahead = list(tokens)[::-1]

    def __len__(self) -> int:
        return len(self._ahead)

    def take(self) -> Token:
        return self._ahead.pop()

    def put_back(self, tokens: Sequence[Token]) -> None:
        self._ahead += reversed(tokens)

    def rest(self) -> list[Token]:
        return [self.take() for _ in range(len(self))]

    def drop_to(self, length: int) -> None:
        del self._ahead[length:]

    def peek(self) -> str:
        """The next token's text, or nothing at the end."""
        return self._ahead[-1].text if self._ahead else ""

    def ahead(self, count: int) -> str:
        """The text of the next tokens."""
        return "".join(token.text for token in self._ahead[: -count - 1 : -1])

    def is_next(self, *texts: str) -> bool:
        return tuple(token.text for token in self._ahead[: -len(texts) - 1 : -1]) == texts

    def skip_blanks(self) -> None:
        while self.peek() == SPACE or self.peek().startswith("%"):
            self.take()

    def accept(self, text: str) -> bool:
        """Take the next token after any blanks, if it is this one."""
        for position, token in enumerate(reversed(self._ahead)):
            if token.text == text:
                self.drop_to(len(self) - position - 1)
                return True
            if token.text != SPACE and not token.is_comment:
                break
        return False

    def single(self) -> Token:
        """One token as TeX counts them, so one letter of a word."""
        token = self.take()
        if len(token.text) > 1 and token.text[0].isalpha():
            self._ahead.append(token.saying(token.text[1:]))
            return token.saying(token.text[0])
        return token

    def argument(self) -> list[Token]:
        """What is in the next braces, or else one token."""
        if self.accept("{"):
            return self.until("}")
        self.skip_blanks()
        return [self.single()] if self and self.peek() != "}" else []

    def optional(self) -> list[Token] | None:
        return self.until("]") if self.accept("[") else None

    def word(self) -> str:
        """An argument that is a name, such as that of a file."""
        return spelling(self.argument())

    def until(self, closing: str) -> list[Token]:
        """Those before this token, which is taken too. Without it, to the end of the paragraph."""
        tokens, depth = [], 0
        while self._ahead:
            text = self._ahead[-1].text
            if text == closing and depth <= 0:
                self.take()
                break
            if text == PARAGRAPH and closing != "}":
                break
            depth += (text == "{") - (text == "}")
            tokens.append(self.take())
        return tokens
