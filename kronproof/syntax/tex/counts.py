"""The whole numbers by which a document chooses among its versions, as in `\\ifnum\\full=1`."""

import operator
import re
from collections.abc import Callable

from kronproof.syntax.tex.tokens import Stream, Token

_RELATIONS = {"<": operator.lt, "=": operator.eq, ">": operator.gt}
_NUMERAL = re.compile(r"-?[0-9]{1,10}")


class Counts:
    """The values of the registers that `\\newcount` declares, where they are known."""

    def __init__(self, written_out: Callable[[Token], str]) -> None:
        self.values: dict[str, int | None] = {}
        self._written_out = written_out

    def declare(self, token: Token, stream: Stream) -> None:
        self.values[stream.word()] = None

    def follow(self, name: str, stream: Stream) -> None:
        """Any use but an assignment may change the register, as `\\advance` does."""
        taken: list[Token] = []
        is_assigned = _take_one(stream, taken) == "="
        self.values[name] = self._number(stream, taken) if is_assigned else None
        stream.put_back(taken)

    def compare(self, stream: Stream) -> bool | None:
        """The test of `\\ifnum`. One that is not known stays in the stream."""
        taken: list[Token] = []
        left = self._number(stream, taken)
        relation = _RELATIONS.get(_take_one(stream, taken))
        right = self._number(stream, taken)
        if left is None or relation is None or right is None:
            stream.put_back(taken)
            return None
        return bool(relation(left, right))

    def _number(self, stream: Stream, taken: list[Token]) -> int | None:
        text = _take_one(stream, taken)
        if text in self.values:
            return self.values[text]
        if text.startswith("\\"):
            text = self._written_out(taken[-1])
        else:
            while stream.peek().isdigit():
                text += _take_one(stream, taken)
        return int(text) if _NUMERAL.fullmatch(text) else None


def _take_one(stream: Stream, taken: list[Token]) -> str:
    """The text of the next token that is no space."""
    while stream:
        taken.append(token := stream.take())
        if not token.text.isspace():
            return token.text
    return ""
