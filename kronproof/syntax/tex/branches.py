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


def _holds(stream: Stream) -> bool:
    """The test of `\\ifthenelse`. One that is not known is false."""
    test = Stream(stream.argument())
    name = test.word()
    return _are_equal(test) if name == r"\equal" else name == r"\isempty" and not test.word()


# Each reads its test, and has branches for these answers.
_TESTS: dict[str, tuple[Callable[[Stream], bool], str]] = {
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
        answer = "T" if test(stream) else "F"
        return {letter: stream.argument() for letter in answers}.get(answer, ())
    wanted = "*" if name == r"\@ifstar" else spelling(stream.argument())
    present, absent = stream.argument(), stream.argument()
    if not stream.accept(wanted):
        return absent
    return present if name == r"\@ifstar" else [*present, Token(wanted)]
