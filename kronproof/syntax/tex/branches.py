"""The tests with which a macro chooses between forms, such as whether an argument is given."""

from collections.abc import Callable, Sequence

from kronproof.syntax.tex.tokens import Stream, Token, spelling

NO_VALUE, STARRED = r"\NoValue", r"\BooleanTrue"  # what xparse passes for an argument


def _is(marker: str) -> Callable[[Stream], bool]:
    return lambda stream: stream.word() == marker


def _is_given(stream: Stream) -> bool:
    return stream.word() != NO_VALUE


def _are_equal(stream: Stream) -> bool:
    return stream.word() == stream.word()


def _holds(stream: Stream) -> bool | None:
    """The test of `\\ifthenelse`, if it is known."""
    test = Stream(stream.argument())
    known = {r"\equal": _are_equal, r"\isempty": _is("")}.get(test.word())
    return known(test) if known else None


# Each reads its test, and has branches for these answers.
_TESTS: dict[str, tuple[Callable[[Stream], bool | None], str]] = {
    **{
        rf"\If{name}{answers}": (test, answers)
        for name, test in (
            ("NoValue", _is(NO_VALUE)),
            ("Value", _is_given),
            ("Boolean", _is(STARRED)),
        )
        for answers in ("T", "F", "TF")
    },
    **dict.fromkeys((r"\ifstrempty", r"\ifblank", r"\@ifempty", r"\@ifmtarg"), (_is(""), "TF")),
    r"\@ifnotempty": (_is(""), "F"),
    r"\ifstrequal": (_are_equal, "TF"),
    r"\ifthenelse": (_holds, "TF"),
}
CHOICES = frozenset((*_TESTS, r"\@ifstar", r"\@ifnextchar"))


def chosen(name: str, stream: Stream) -> Sequence[Token]:
    """The branch that one of the `CHOICES` takes."""
    if name in _TESTS:
        test, answers = _TESTS[name]
        if (holds := test(stream)) is None:
            return [Token(r"\either")]  # an unknown command, with both branches as its arguments
        answer = "T" if holds else "F"
        return {letter: stream.argument() for letter in answers}.get(answer, ())
    wanted = "*" if name == r"\@ifstar" else spelling(stream.argument())
    present, absent = stream.argument(), stream.argument()
    if not stream.accept(wanted):
        return absent
    return present if name == r"\@ifstar" else [*present, Token(wanted)]
