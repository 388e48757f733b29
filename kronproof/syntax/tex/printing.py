"""An expression as LaTeX again, with the brackets that show how it was read."""

from kronproof.syntax.tex.expression import EVENT, HOLE, WHOLE, Expression, Op, filled

_FORMS = {
    Op.DIV: r"\frac{□}{□}",
    Op.NORM: r"\lVert □ \rVert",
    Op.LIMIT: r"\lim_{□ \to □}",
    "E": "e",
    "Zero": r"\mathbf{0}",
    "Identity": r"\mathbf{I}",
    "pi": r"\pi",
    "oo": r"\infty",
    "Abs": r"\lvert □ \rvert",
    "sqrt": r"\sqrt{□}",
    "floor": r"\lfloor □ \rfloor",
    "ceiling": r"\lceil □ \rceil",
    "binomial": r"\binom{□}{□}",
    "factorial": "(□)!",
    "inner": r"\langle □, □ \rangle",
    "Indicator": r"\mathbb{1}\{□\}",
    "Sum": r"\sum",
    "Product": r"\prod",
    "Max": r"\max",
    "Min": r"\min",
    "All": r"\bigwedge",
    WHOLE: HOLE,
    "Any": r"\bigvee",
    "not": r"\neg(□)",
    "Gamma": r"\Gamma(□)",
    "Throughout": r"\bigwedge",
    "sqrtm": "{□}^{1/2}",
    "convex": r"□ \text{ is convex}",
    "concave": r"□ \text{ is concave}",
    "Integral": r"\int",
    "log": r"\log(□)",
    "ln": r"\ln(□)",
    "If": r"\operatorname{If}(□, □, □)",
    "log2": r"\log_2(□)",
    "exp": r"\exp(□)",
}
_OPEN_ENDED = (Op.RANGE, Op.OVER, Op.LIMIT, Op.DERIVATIVE, Op.OPERATOR, Op.MEASURE)


def to_latex(expression: Expression) -> str:
    op, text, args = expression
    parts = [to_latex(arg) for arg in args]
    match op:
        case Op.ADD:
            terms = [f"({x})" if a.op is Op.ADD else x for a, x in zip(args, parts, strict=True)]
            return " + ".join(terms).replace("+ -", "- ")
        case Op.NEG:
            return "-" + _within(args[0], Op.ADD, Op.NEG)
        case Op.MUL:
            factors = [_within(arg, Op.ADD, Op.NEG, *_OPEN_ENDED) for arg in args[:-1]]
            factors.append(_within(args[-1], Op.ADD, Op.NEG))
            dotted = (rf"\cdot {x}" if x[0].isdigit() else x for x in factors[1:])
            return " ".join((factors[0], *dotted))
        case Op.POW | Op.TRANSPOSE:
            base = _within(args[0], Op.ADD, Op.NEG, Op.MUL, Op.DIV, *_OPEN_ENDED)
            base = f"{{{base}}}" if "^" in base and not base.endswith(")") else base
            return base + (f"^{{{parts[1]}}}" if op is Op.POW else r"^\top")
        case Op.DIV | Op.NORM:
            return filled(_FORMS[op], parts) + (f"_{{{text}}}" if text else "")
        case Op.CONSTANT:
            return _FORMS[text]
        case Op.FUNCTION if text == "or":
            return "(" + r" \lor ".join(parts) + ")"
        case Op.FUNCTION if HOLE in _FORMS.get(text, ""):
            return filled(_FORMS[text], parts)
        case Op.FUNCTION:
            return _FORMS.get(text, rf"\operatorname{{{text}}}") + f"({', '.join(parts)})"
        case Op.COMPARE if args[0].text.startswith(EVENT):
            return to_latex(args[0].args[0])
        case Op.RANDOM:
            return filled(text.partition("{}_{")[0], parts)
        case Op.COMPARE:
            return f" {text} ".join(parts)
        case Op.AND:
            return ", ".join(parts)
        case Op.ENTROPY:
            return filled(text.replace("H", r"\mathbb{H}").replace("MI", r"\mathbb{I}"), parts)
        case Op.MEAN if args[0].text == "Indicator":
            return parts[1].replace(r"\mathbb{E}", r"\mathbb{P}") + f"[{to_latex(args[0].args[0])}]"
        case Op.GIVEN:
            return f"{args[1].text.rpartition('{}_{')[0]}[{parts[0]}]"
        case Op.MEAN | Op.MEASURE:
            return f"{parts[1]}[{parts[0]}]"
        case Op.ORDER:
            return f"{text}({parts[0]})"
        case Op.RANGE if text == "Integral":
            return rf"\int_{{{parts[2]}}}^{{{parts[3]}}} {_term(expression)} \, d{parts[1]}"
        case Op.RANGE:
            return f"{_FORMS[text]}_{{{parts[1]} = {parts[2]}}}^{{{parts[3]}}} {_term(expression)}"
        case Op.OVER:
            return rf"{_FORMS[text]}_{{{parts[1]} \in {parts[2]}}} {_term(expression)}"
        case Op.LIMIT:
            return f"{filled(_FORMS[op], parts[1:])} {_term(expression)}"
        case Op.DERIVATIVE:
            slope = rf"\frac{{d}}{{d {parts[1]}}} {_term(expression)}"
            at_a_point = rf"\left. {slope} \right|_{{{parts[1]} = {parts[2]}}}"
            return slope if args[1] == args[2] else at_a_point
        case Op.OPERATOR:
            return f"{filled(text, parts[1:])} {_term(expression)}"
    return filled(text, parts)


def _within(expression: Expression, *bracketed: Op) -> str:
    text = to_latex(expression)
    is_infix = expression.op is Op.UNKNOWN and expression.text.startswith(f"{HOLE} ")
    return f"({text})" if expression.op in bracketed or is_infix else text


def _term(binder: Expression) -> str:
    return _within(binder.args[0], Op.ADD, Op.NEG)
