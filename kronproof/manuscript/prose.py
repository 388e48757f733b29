"""What the words around a formula say of it, and of the letters in it."""

import re
from collections.abc import Iterator, Sequence
from enum import Enum, auto
from itertools import count

from kronproof.manuscript.passages import Formula, Sentence
from kronproof.syntax.tex.conventions import Topic
from kronproof.syntax.tex.expression import Expression, symbol
from kronproof.syntax.tex.items import Item, latex, split
from kronproof.syntax.tex.tokens import spelling
from kronproof.syntax.tex.vocabulary import RELATIONS


class Mood(Enum):
    """How a formula is put forward."""

    ASSERTED = auto()
    DEFINED = auto()
    ASSUMED = auto()  # from here on
    CONDITIONAL = auto()  # for the length of its sentence
    WANTED = auto()  # it is yet to be shown, or is denied


_CUES = {
    Mood.ASSERTED: "then have has get gets obtain obtains follows thus hence therefore so gives"
    " give yields yield implies imply since because note recall observe find see conclude deduce"
    " becomes equals holds compute using bound bounded rewrite rewritten simplifies expand",
    Mood.DEFINED: "define defined defines defining definition denote denoted denotes denoting set"
    " setting put letting where choose choosing take taking pick introduce form",
    Mood.ASSUMED: "let assume assuming assumed suppose supposing fix consider",
    Mood.CONDITIONAL: "if when whenever for case provided unless such satisfying either with",
}
_MOODS = {word: mood for mood, words in _CUES.items() for word in words.split()}
# How many words after its cue a display may come.
_REACH = {Mood.DEFINED: 8, Mood.ASSUMED: 8, Mood.CONDITIONAL: 1}
_WANTING = re.compile(
    r"\b(want|wish|need|needs|suffices?|sufficient|enough|remains|goal|aim|claim|like|must|will"
    r"|shall|going|to|we|us|now|first|next) (to |that |now |first |is to )?(show|prove|verify"
    r"|establish|check)\b|\b(claim|whether|cannot|equivalent|iff|only if|require|want)\b"
    r"|\bnot( \S+){0,4}$|^ (show|prove|verify)\b|\b(goal|aim) is\b"
)
_REASONS = re.compile(r".*[,;:] (we |first )*(note|observe|recall|notice)\b")  # "To show it, note"
_ABSURD = re.compile(r"contradict|absurd|impossible|\b(false|wrong|incorrect|cannot|whether)\b")
_CASE = re.compile(
    r"\b(if(?! we (let|set|define|denote|write|put))|when|whenever|(?<!stated )otherwise|else"
    r"|unless(?! stated)|(?<!dimensional )(?<!special )(?<!worst )case)\b"
)
_GRANTING = re.compile(
    r"\b(let|assume|suppose|since|as|because|consider|if|for|given|by|from|using|uses?|due|where)\b"
)
_OUTCOMES = (" results", " up", " us", " left", " start", " begin", " probability")  # before "with"
_CONDITIONS = re.compile(r"\b(assum|suppos|such|satisf|under|provided|independent)")
_TURN = re.compile(
    r"^(otherwise|else|conversely|case)\b|\b(other|second|next|remaining|last) case\b"
    r"|\b(now|next|finally|instead)( ,)?( we| let us)? (suppose|assume)\b|\b(suppose|assume) now\b"
)
_CHOSEN = re.compile(r"\b(pick|choose|let|fix|there (is|are|exists?))\b(?!.*\bfor\b)")
_QUALITIES = "(?: (?:real|symmetric|positive))*"  # of a matrix, which come before its other ones
_TOPICS = {
    Topic.INDEPENDENCE: re.compile(
        r"(?<!linearly )(?<!conditionally )(?<!pairwise )(?<!not )"
        r"\b(independen(ce|t|tly)\b(?! of \$)|iid\b|i i d\b)"
    ),
    Topic.METRIC: re.compile(r"^(?!.*\bnot\b).*(triangle inequality|\bmetric)"),
    Topic.CONGRUENCE: re.compile(r"\bmod(ulo)?\b|congruen"),
    Topic.LAW: re.compile("distribution|density|simplex|probability (vector|mass)"),
    Topic.MEAN: re.compile("expect(ation|ed)|variance|random variable"),
}
_ALL_VALUES = re.compile(r"\\mathbb\{[RN]\}(\^\{\w\})?")


def words_of(sentence: Sentence) -> str:
    return " ".join(part if isinstance(part, str) else "$" for part in sentence.parts)


def numbered_words(sentence: Sentence) -> str:
    numbers = count()
    return " ".join(x if isinstance(x, str) else f"${next(numbers)}" for x in sentence.parts)


def grants(sentence: Sentence) -> bool:
    """Whether what it says of a function can be taken as a hypothesis."""
    words = words_of(sentence)
    is_concluded = re.search(r"then .*\b(convex|concave|smooth|lipschitz)\b", words)
    return bool(_GRANTING.search(words)) and not (_WANTING.search(words) or is_concluded)


def treats_a_case(sentence: Sentence) -> bool:
    return bool(_CASE.search(words_of(sentence)))


def asserts_existence(sentence: Sentence) -> bool:
    """In a theorem, what follows "there is" is then a conclusion."""
    clause = words_of(sentence).rpartition("then ")[2]
    before, found, _ = re.sub(r"there (is|are|exists?)", "∃", clause).partition("∃")
    return bool(found) and not re.search(r"\b(assum|suppos|let\b|if\b[^,]*$|provided)", before)


def supposes(sentence: Sentence) -> bool:
    """A heading such as "Case 2" does so too."""
    return bool(re.search(r"^case\b|\b(suppose|assume)\b", words_of(sentence)))


def turns_to_another_case(sentence: Sentence) -> bool:
    return bool(_TURN.search(words_of(sentence)))


def holds_on_an_event(sentence: Sentence) -> bool:
    return bool(
        re.search(r"with (\w+ )?probability|\b(on|under) (the |this )?event", words_of(sentence))
    )


def opens_a_case(sentence: Sentence) -> bool:
    """Whether its case comes before its first formula, and so covers what it lets or supposes."""
    return bool(_CASE.search(words_of(sentence).partition("$")[0]))


def sets_conditions(sentence: Sentence) -> bool:
    return treats_a_case(sentence) or bool(_CONDITIONS.search(words_of(sentence)))


def moods(sentence: Sentence) -> Iterator[tuple[Formula, Mood]]:
    """Each formula, in the mood of the last word before it that sets one."""
    mood, words, distance, has_asserted = Mood.ASSERTED, "", 0, False
    last = next((x for x in reversed(sentence.parts) if isinstance(x, Formula)), None)
    for position, part in enumerate(sentence.parts):
        if isinstance(part, str):
            is_result = words.endswith((" by", " by the", " from the")) and part == "definition"
            is_result |= part == "with" and words.endswith(_OUTCOMES)
            mood = Mood.ASSERTED if is_result else _MOODS.get(part, mood)
            if part in ("such", "satisfying", "with") and _CHOSEN.search(words):
                mood = Mood.ASSUMED  # what is chosen stays so
            distance = 0 if part in _MOODS else distance + (part != "and")
            words += f" {part}"
            continue
        has_ended = words.endswith((",", "$", "$ :")) and mood is not Mood.DEFINED
        is_the_rest = words.endswith(",") and part is last and not has_asserted  # "If a, b."
        if (part.is_display and (has_ended or distance > _REACH.get(mood, 0))) or (
            is_the_rest and mood is Mood.CONDITIONAL
        ):
            mood = Mood.ASSERTED
        has_asserted |= mood is Mood.ASSERTED
        following = sentence.parts[position + 1 : position + 4]
        is_equivalent = following[:1] == ["iff"] or following == ["if", "and", "only"]
        is_one_of_two = following[:1] == ["or"] or words.endswith(("$ or", "$ , or"))
        is_wanted = is_equivalent or is_one_of_two or _WANTING.search(_REASONS.sub("", words))
        yield part, Mood.WANTED if is_wanted else mood
        words += " $"


def starts_a_range(sentence: Sentence, number: int) -> bool:
    """Whether the formula with this number is the start of "from k = 0 to n"."""
    return bool(re.search(rf"\${number} (up )?(to|through) \$", numbered_words(sentence)))


def letters_brought_in(items: Sequence[Item]) -> list[Expression]:
    """Those of `x, y`, or of `x, y \\in S`."""
    members, _ = split(split(items, (*RELATIONS, ":"))[0][0], ",")
    return [symbol(x[0].text) for x in members if len(x) == 1 and not x[0].has_scripts]


def quantified(sentence: Sentence, formulas: Sequence[Sequence[Item]]) -> list[Expression]:
    """The letters of "for all x, y", unless some condition narrows them."""
    if re.search(r"\b(exists?|some|there|such|satisf\w+|with|whose)\b", words_of(sentence)):
        return []
    found = re.findall(
        r"\bfor (?:all|any|every|each) \$(\d+)(?! (?:in|of|from|that)\b)",
        numbered_words(sentence),
    )
    return [x for number in found for x in unrestricted(formulas[int(number)])]


def unrestricted(items: Sequence[Item]) -> list[Expression]:
    """The letters of `x, y`, or of `x, y \\in \\mathbb{R}^d`."""
    (_, *rest), signs = split(items, (*RELATIONS, ":"))
    is_whole_space = [x.mark for x in signs] == [r"\in"] and _ALL_VALUES.fullmatch(latex(rest[0]))
    return letters_brought_in(items) if is_whole_space or not signs else []


def hints_at_absurdity(sentence: Sentence) -> bool:
    return bool(_ABSURD.search(words_of(sentence)))


def sets_binary_logarithms(sentence: Sentence) -> bool:
    """Whether it says that a logarithm without a base has the base 2."""
    words = words_of(sentence)
    formulas = [spelling(x.tokens) for x in sentence.parts if isinstance(x, Formula)]
    has_both = all(any(re.match(x, text) for text in formulas) for x in (r"\\log ", r"\\log_\{?2"))
    is_said = re.search(r"\b(all|our) (the )?log(arithm)?s\b.*\b(base(?! e| \$)|binary)", words)
    is_named = has_both and re.search("shorthand|denote|mean|write|stand", words)
    return "natural" not in words and bool(is_said or is_named)


def topics(sentence: Sentence) -> set[Topic]:
    words = words_of(sentence)
    return {topic for topic, pattern in _TOPICS.items() if pattern.search(words)}


def counts_bits(sentence: Sentence) -> bool:
    return bool(re.search(r"\b(bits|binary entropy|base (two|\$))", words_of(sentence)))


def adjectives(sentence: Sentence, number: int) -> list[str]:
    """The words that describe the formula with this number: "a positive x", or "x be a matrix"."""
    words = re.sub(r"\b(non|semi) (negative|definite)", r"\1\2", f" {words_of(sentence)}").split(
        " $"
    )
    before = re.search(
        rf"\b(an?|any|all|some|every|the|for)({_QUALITIES} \w+(?: \w+)?)$", words[number]
    )
    after = re.match(rf" (?:be|is|are)(?: an?| the)?({_QUALITIES} \w+(?: \w+)?)", words[number + 1])
    found = [*(before[2].split() if before else ()), *(after[1].split() if after else ())]
    return [] if {"of", "not"} & {*found} else found
