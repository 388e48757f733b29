"""From the tokens of a formula to its items. What only changes the look is dropped here."""

import re
from dataclasses import replace

from kronproof.logic.errors import ClaimError
from kronproof.syntax.tex import vocabulary as known
from kronproof.syntax.tex.fences import NULL_LEFT, UNSEEN, fenced
from kronproof.syntax.tex.items import Item, Role, latex
from kronproof.syntax.tex.macros import MAX_EXPANSION, RUNAWAY
from kronproof.syntax.tex.tokens import PARAGRAPH, Stream, Token, braced, spelling

MAX_TOKENS = 10_000
MAX_NESTING = 30

_ARGUMENTS = {r"\frac": 2, r"\binom": 2, r"\sqrt": 1}
_INFIX = {r"\over": r"\frac", r"\choose": r"\binom"}
_STACKED = (r"\stackrel", r"\overset", r"\underset")
_GROUP, _GROUP_TOKENS = re.compile(r"(\{,\}|\\,|,)(\d+)"), 20
_UNIT = re.compile("mu|pt|em|ex|mm|cm")
_MARKS = frozenset(
    (*known.RELATIONS, *known.SEPARATORS, *known.SIGNS, *known.LARGE_OPERATORS, r"\dots", r"\|")
).union(known.BRACKETS, known.BRACKETS.values())
_JOINED = {(":", "="): ":=", ("=", ":"): "=:", (r"\not", "="): r"\ne", (r"\not", r"\in"): r"\notin"}
_JOINED |= {("<", "="): r"\le", (">", "="): r"\ge", ("<", "<"): r"\ll", (">", ">"): r"\gg"}
_JOINED |= {(".", "."): r"\dots", (r"\dots", "."): r"\dots"}
_OPENING = {"|": r"\lvert", r"\|": r"\lVert", "<": r"\langle", ".": NULL_LEFT}
_CLOSING = {"|": r"\rvert", r"\|": r"\rVert", ">": r"\rangle", ".": ""}
_PROSE = {"and", "or", "if", "for", "where", "with", "when", "then", "so", "otherwise", "as", "by"}
_PROSE |= {"since", "whenever", "i.e.", "s.t.", "a.s.", "a.e.", "hence", "thus", "else", "iff"}


def items_of(tokens: list[Token]) -> list[Item]:
    """Raises `ClaimError` past a limit."""
    if len(tokens) > MAX_TOKENS:
        raise ClaimError(f"the formula has more than {MAX_TOKENS:,} tokens")
    if any(token.text == RUNAWAY for token in tokens):
        raise ClaimError(f"a macro in it expands to more than {MAX_EXPANSION:,} tokens")
    return fenced(_Line(tokens, 0).items)


class _Line:
    """Reads tokens from left to right. Brackets are not paired yet, since braces may part them."""

    def __init__(self, tokens: list[Token], depth: int, font: str = "") -> None:
        if depth > MAX_NESTING:
            raise ClaimError(f"the formula is nested more than {MAX_NESTING} deep")
        self.stream, self.depth, self.font = Stream(tokens), depth, font
        self.items: list[Item] = []
        self.is_code = False  # between the marks of short verbatim text, as in #size#
        while self.stream:
            self.read(self.stream.take())

    def inner(self, tokens: list[Token], font: str = "") -> list[Item]:
        return _Line(tokens, self.depth + 1, font or self.font).items

    def argument(self) -> list[Item]:
        """An argument. Without braces it may be a command with its own, as in `x_\\mathrm{a}`."""
        self.stream.skip_blanks()
        name = known.SPELLINGS.get(self.stream.peek(), self.stream.peek())
        count = _ARGUMENTS.get(name, int(name in (*known.FONTS, *known.ACCENTS, r"\text")))
        tokens = self.stream.argument()
        if spelling(tokens) == "#":
            tokens += self.stream.until("#")
        for _ in range(count):
            tokens += braced(self.stream.argument(), tokens[0])
        return fenced(self.inner(tokens))

    def add(self, role: Role, text: str, token: Token, *parts: list[Item]) -> None:
        last = next((part[-1].last for part in reversed(parts) if part), token)
        self.items.append(Item(role, text, token, last, parts))

    def read(self, token: Token) -> None:
        text = known.SPELLINGS.get(token.text, token.text)
        if text in known.LAYOUT or token.is_comment or text == "}":
            return
        if text[0] == "\\":
            self.command(text, token)
        elif text == "{":
            self.group(self.inner(self.stream.until("}")), token)
        elif text in ("_", "^", "'"):
            self.script(text, token)
        elif text == "#":
            self.is_code = not self.is_code
        elif text == "&":
            self.add(Role.BREAK, text, token)
        elif text in "0123456789":
            self.number(token)
        elif text.isalpha():
            self.letters(token)
        else:
            self.mark(text, token)

    def command(self, name: str, token: Token) -> None:
        stream = self.stream
        if name in known.ANNOTATIONS:
            stream.accept("*")
            stream.argument()
        elif name in known.BREAKS:
            stream.optional()
        elif name in known.KERNS:
            self.length()
        elif name in known.REFERENCES:
            self.add(Role.SYMBOL, rf"\text{{({stream.word()})}}", token)
        elif name in (r"\\", r"\quad"):
            if name == r"\\" and stream.peek() == "[":
                stream.optional()
            self.add(Role.BREAK, name, token)
        elif name in known.SIZES:
            self.sized(name, token)
        elif name in known.FONTS:
            stream.accept("*")
            self.group(self.styled(name, stream.argument(), token), token)
        elif name in known.FONT_SWITCHES:
            self.items += self.styled(known.FONT_SWITCHES[name], stream.until("}"), token)
        elif name in known.ACCENTS:
            self.accent(name, token)
        elif name == r"\text":
            self.text(stream.argument(), token)
        elif name == r"\sqrt" and (degree := stream.optional()):
            self.add(Role.COMMAND, r"\root", token, fenced(self.inner(degree)), self.argument())
        elif name in _ARGUMENTS:
            self.add(Role.COMMAND, name, token, *(self.argument() for _ in range(_ARGUMENTS[name])))
        elif name in _INFIX:
            top, self.items = fenced(self.items), []
            self.add(Role.COMMAND, _INFIX[name], token, top, fenced(self.inner(stream.until("}"))))
        elif name in _STACKED:
            self.stacked(name, token)
        elif name in (r"\underbrace", r"\overbrace"):
            self.braced(token)
        elif name == r"\substack":
            rows = self.inner(stream.argument())
            self.items += [
                replace(x, role=Role.MARK, text=",") if x.text == r"\\" else x for x in rows
            ]
        elif name in (r"\xrightarrow", r"\xleftarrow"):
            stream.optional()
            stream.argument()
            self.mark(r"\to", token)
        elif name in (r"\begin", r"\end"):
            self.environment(name, token)
        elif name in known.NAMED_OPERATORS:
            self.add(Role.NAME, name[1:], token)
        elif name in _MARKS or name == r"\not":
            self.mark(name, token)
        elif stream.peek() == "{" and name not in (*known.GREEK, *known.DIFFERENTIALS, r"\infty"):
            arguments = []
            while stream.peek() == "{":
                arguments.append(self.argument())
            self.add(Role.COMMAND, name, token, *arguments)
        else:
            self.symbol(name, token)

    def length(self) -> None:
        while self.stream and self.stream.peek() in "+-.0123456789 ":
            self.stream.take()
        if unit := _UNIT.match(self.stream.peek()):
            for _ in unit[0]:
                self.stream.single()

    def symbol(self, text: str, token: Token, role: Role = Role.SYMBOL) -> None:
        if self.font not in ("", r"\mathrm") and text not in known.DIFFERENTIALS:
            role, text = Role.SYMBOL, f"{self.font}{{{text}}}"
        self.add(role, text, token)

    def letters(self, token: Token) -> None:
        """A run of letters is a product, unless its font or its length shows it to be a word."""
        word = token.text
        while self.is_code and self.stream.peek() == ".":
            word += self.stream.take().text + (self.stream.take().text if self.stream else "")
        is_a_name = word == "Pr" or (len(word) > 2 and word[1:].islower())
        is_called = is_a_name and self.stream.peek() in ("(", "[", r"\left")
        is_set_apart = self.is_code or self.font in (r"\mathrm", r"\mathbf")
        if len(word) > 1 and (
            is_set_apart or is_called or len(word) > 3 or word in known.FUNCTIONS
        ):
            self.add(Role.NAME, word, token)
        else:
            for letter in word:
                self.symbol(letter, token)

    def number(self, token: Token) -> None:
        digits = token.text
        while self.stream and self.stream.peek() in "0123456789.":
            following = self.stream.take()
            if following.text == "." and ("." in digits or not self.stream.peek().isdigit()):
                self.stream.put_back([following])
                break
            digits += following.text
        self.symbol(digits + self.digit_groups(digits), token, Role.NUMBER)

    def digit_groups(self, digits: str) -> str:
        """The rest of `1{,}000`, `10\\,000` or `0{,}5`."""
        rest = ""
        while match := _GROUP.match(self.stream.ahead(_GROUP_TOKENS)):
            mark, group = match.groups()
            is_of_three = len(group) == 3 and digits != "0"
            if mark == "," and not (is_of_three and group[0] == "0"):
                is_in_brackets = any(x.mark in known.BRACKETS for x in self.items)
                if is_of_three and not (self.depth or is_in_brackets):
                    raise ClaimError(f"{digits}{rest},{group} may be one number or two")
                break
            if mark == r"\," and not is_of_three:
                break
            for _ in range(len(group) + (3 if mark == "{,}" else 1)):
                self.stream.take()
            rest += group if is_of_three else f".{group}"
        return rest

    def mark(self, text: str, token: Token) -> None:
        last = self.items[-1] if self.items else None
        if last and not last.has_scripts and (joined := _JOINED.get((last.mark, text))):
            last.text = joined
        else:
            self.add(Role.MARK, text, token)

    def sized(self, size: str, token: Token) -> None:
        """A size that says on which side its bracket stands tells a bar's side too."""
        if self.stream.peek() == "{" or not (bracket := self.stream.word()):
            return
        bracket = known.SPELLINGS.get(bracket, bracket)
        if size.endswith(("left", "l")):
            bracket = _OPENING.get(bracket, bracket)
        elif size.endswith(("right", "r")):
            bracket = _CLOSING.get(bracket, bracket)
        elif size.endswith(("middle", "m")) and bracket == "|":
            bracket = r"\mid"
        if bracket:
            self.add(Role.MARK, bracket, token)

    def script(self, sign: str, token: Token) -> None:
        if not self.items or self.items[-1].role is Role.BREAK:
            self.add(Role.MARK, "{}", token)
        item = self.items[-1]
        script = [Item(Role.SYMBOL, r"\prime", token, token)] if sign == "'" else self.argument()
        item.last = script[-1].last if script else token
        if sign == "_":
            item.below = [*(item.below or ()), *script] or None
        elif item.above is None or item.above[-1].text == r"\prime":
            item.above = [*(item.above or ()), *script] or None
        else:
            self.items[-1] = Item(Role.FENCE, UNSEEN, item.first, item.last, [[item]], above=script)

    def group(self, items: list[Item], token: Token) -> None:
        """Braces are not seen, so they group nothing unless a script follows them."""
        self.stream.skip_blanks()
        if self.stream.peek() in ("_", "^") and len(whole := fenced(items)) > 1:
            self.add(Role.FENCE, UNSEEN, token, whole)
        else:
            self.items += items

    def styled(self, font: str, tokens: list[Token], token: Token) -> list[Item]:
        unseen = (*known.LAYOUT, "{", "}")
        word = "".join(x.text for x in tokens if x.text not in unseen).removeprefix(r"\mathbb")
        if font == r"\mathrm" and re.fullmatch(r"[A-Za-z][-A-Za-z]+", word):
            role = Role.WORDS if word in _PROSE else Role.NAME
            return [Item(role, word, token, token)]
        return self.inner(tokens, font if font != r"\mathrm" or not self.font else "")

    def accent(self, name: str, token: Token) -> None:
        under = self.argument()
        if len(under) == 1 and under[0].role in (Role.SYMBOL, Role.NAME):
            text = f"{name}{{{under[0].text}}}"
            self.items.append(replace(under[0], role=Role.SYMBOL, text=text, first=token))
        else:
            self.add(Role.COMMAND, name, token, under)

    def text(self, tokens: list[Token], token: Token) -> None:
        """One word is a name. More are prose, which may hold formulas."""
        stream, words, formulas = Stream(tokens), [], []
        while stream:
            if (taken := stream.take()).text in ("$", r"\("):
                closing = "$" if taken.text == "$" else r"\)"
                formulas.append(fenced(self.inner(stream.until(closing))))
            elif not taken.is_command and taken.text not in "{}~":
                words.append(taken)
        prose = spelling(words)
        if not prose:
            self.items += [item for formula in formulas for item in formula]
        elif re.fullmatch(r"[A-Za-z][-\w]*", prose) and prose not in _PROSE and not formulas:
            self.add(Role.NAME if len(prose) > 1 else Role.SYMBOL, prose, token)
        elif prose in (".", ",", ";"):
            self.mark(prose, token)
        else:
            self.add(Role.WORDS, prose, token, *formulas)

    def stacked(self, name: str, token: Token) -> None:
        """A label on a relation is dropped, unless it says that the relation defines."""
        label, base = self.argument(), self.inner(self.stream.argument())
        if len(base) != 1:
            self.add(Role.COMMAND, name, token, label, fenced(base))
        elif base[0].mark in known.RELATIONS:
            words = re.sub(r"\\operatorname|\W", "", latex(label)).lower()
            defines = base[0].mark == "=" and words in ("def", "delta", "triangle", "df", "defn")
            self.add(Role.MARK, ":=" if defines else base[0].mark, base[0].first)
        elif name == r"\underset":
            self.items.append(replace(base[0], below=label))
        else:
            self.items.append(replace(base[0], above=label))

    def braced(self, token: Token) -> None:
        """What a brace spans is one factor, and what is written at the brace is a remark."""
        spanned = self.argument()
        if self.stream.accept("_") or self.stream.accept("^"):
            brace = (spanned, self.argument())
            spanned = [*(replace(x, brace=brace) for x in spanned[:1]), *spanned[1:]]
        if len(spanned) == 1 or any(x.mark in ("+", "-", *known.RELATIONS) for x in spanned):
            self.items += spanned
        else:
            self.add(Role.FENCE, UNSEEN, token, spanned)

    def environment(self, command: str, token: Token) -> None:
        name = self.stream.word().rstrip("*")
        if command == r"\end":
            return
        if name in ("array", "alignedat", "subarray"):
            self.stream.optional()
            self.stream.argument()
        elif name in known.ARRANGEMENTS and self.stream.peek() == "[":
            self.stream.optional()
        body = environment_body(self.stream)
        has_a_brace = name.endswith(("array", "matrix")) and latex(self.items[-1:]) == r"\{"
        if has_a_brace and self.stream.accept(r"\right") and self.stream.accept("."):
            name, self.items = "cases", self.items[:-1]
        is_whole_display = name == "array" and not self.items and not self.depth
        if name in known.ARRANGEMENTS or is_whole_display:
            self.items += self.inner(body)
        else:
            self.add(Role.TABLE, re.sub(".*array", "matrix", name), token, fenced(self.inner(body)))


def environment_body(stream: Stream) -> list[Token]:
    """The tokens up to the end of this environment or, if it has none, of the paragraph."""
    body: list[Token] = []
    depth = 0
    while stream:
        token = stream.take()
        depth += (token.text == r"\begin") - (token.text == r"\end")
        if depth < 0 and not stream.is_next("{", "document"):
            stream.argument()
            return body
        body.append(token)
    end = next((n for n, token in enumerate(body) if token.text == PARAGRAPH), len(body))
    stream.put_back(body[end:])
    return body[:end]
