"""What LaTeX's own commands, and those of common packages, are in a formula."""

import math

from kronproof.logic.operators import OPERATORS


def _commands(names: str) -> frozenset[str]:
    return frozenset(f"\\{name}" for name in names.split())


def _spellings(table: dict[str, str]) -> dict[str, str]:
    return {other: first for first, others in table.items() for other in others.split()}


# A document may define these anew. Most come from packages that it would not ship.
COMMON_MACROS = r"""
\DeclarePairedDelimiter\abs{\lvert}{\rvert} \DeclarePairedDelimiter\norm{\lVert}{\rVert}
\DeclarePairedDelimiter\floor{\lfloor}{\rfloor} \DeclarePairedDelimiter\ceil{\lceil}{\rceil}
\DeclarePairedDelimiter\Set{\{}{\}} \DeclarePairedDelimiter\set{\{}{\}}
\DeclarePairedDelimiter\braket{\langle}{\rangle}
\def\R{\mathbb{R}} \def\N{\mathbb{N}} \def\Z{\mathbb{Z}} \def\E{\mathbb{E}} \def\Pr{\mathbb{P}}
\def\dd{\mathrm{d}} \def\tr{\operatorname{tr}} \def\Tr{\operatorname{tr}}
\def\hiderel#1{#1} \def\ensuremath#1{#1} \def\boxed#1{#1} \def\lefteqn#1{#1} \def\smash#1{#1}
\def\mathclap#1{#1} \def\mathllap#1{#1} \def\mathrlap#1{#1} \def\shoveleft#1{#1}
\def\shoveright#1{#1} \def\cancel#1{#1} \def\textcolor#1#2{#2} \def\mathchoice#1#2#3#4{#1}
\def\texorpdfstring#1#2{#1} \def\condition#1{\quad\text{if #1}} \def\pmod#1{\bmod{#1}}
\def\eps{\epsilon} \def\transpose{^\top} \def\mathpalette#1#2{#2} \def\raisebox#1#2{\text{#2}}
\def\addtocounter#1#2{} \def\setcounter#1#2{}
\def\IEEEeqnarraymulticol#1#2#3{#3} \def\multicolumn#1#2#3{#3} \def\scalebox#1#2{#2}
"""

# One spelling for each sign, and its others.
SPELLINGS = _spellings(
    {
        r"\le": r"\leq \leqslant \leqq ≤ ⩽",
        r"\ge": r"\geq \geqslant \geqq ≥ ⩾",
        r"\ne": r"\neq ≠",
        "<": r"\lt",
        ">": r"\gt",
        ":=": r"\coloneqq \coloneq \colonequals \triangleq \doteq \defeq \eqdef ≔ ≜",
        "=:": r"\eqqcolon \equalscolon",
        r"\preceq": r"\preccurlyeq",
        r"\succeq": r"\succcurlyeq",
        r"\in": "∈",
        r"\to": r"\rightarrow \longrightarrow →",
        r"\implies": r"\Rightarrow \Longrightarrow",
        r"\iff": r"\Leftrightarrow \Longleftrightarrow",
        r"\dots": r"\ldots \cdots \dotsc \dotsb \dotsm \dotso \hdots …",
        r"\cdot": r"\cdotp · ⋅",
        r"\times": "×",
        "-": "−",
        "*": r"\ast \star",
        ":": r"\colon \vcentcolon",
        "|": r"\vert",
        r"\|": r"\Vert",
        r"\{": r"\lbrace",
        r"\}": r"\rbrace",
        "[": r"\lbrack",
        "]": r"\rbrack",
        r"\top": r"\intercal",
        r"\bmod": r"\mod",
        r"\setminus": r"\backslash",
        r"\frac": r"\dfrac \tfrac \cfrac \nicefrac \sfrac",
        r"\binom": r"\dbinom \tbinom",
        r"\hat": r"\widehat",
        r"\tilde": r"\widetilde",
        r"\bar": r"\overline \widebar",
        r"\mathbf": r"\boldsymbol \bm \pmb \mathbold \symbf \bold \mathbfit",
        r"\mathfrak": r"\frak",
        r"\vec": r"\Vec \overrightarrow",
        r"\underbrace": r"\underbracket",
        r"\overbrace": r"\overbracket",
        r"\emptyset": r"\varnothing",
        r"\mathbb": r"\mathbbm \mathds \Bbb \mathbbold",
        r"\mathrm": r"\operatorname \mathit \mathsf \mathtt \mathup \mathnormal",
        r"\text": r"\textrm \textit \textbf \textsf \texttt \textsc \textup \textnormal \mbox"
        r" \hbox \emph \intertext \shortintertext",
        r"\quad": r"\qquad \hfill",
        r"\\": r"\cr \newline",
    }
)

COMPARISONS = {"=": "==", "<": "<", ">": ">", r"\le": "<=", r"\ge": ">=", r"\ne": "!="}
MATRIX_ORDERS = _commands("preceq succeq prec succ")
DEFINING = frozenset((":=", "=:"))
# These make a link too, but the claim language has no meaning for them.
INEXACT = _commands(
    "approx simeq cong equiv propto asymp lesssim gtrsim lessapprox gtrapprox ll gg"
    " subset subseteq supset supseteq subsetneq"
)
UP_TO_A_CONSTANT = _commands("lesssim gtrsim")
LINKING = frozenset((*COMPARISONS, *MATRIX_ORDERS, *DEFINING, *INEXACT))
RELATIONS = LINKING | _commands("in notin ni sim to mapsto gets leftarrow downarrow uparrow")
CONNECTIVES = _commands("implies iff Leftarrow Longleftarrow therefore forall exists")
SEPARATORS = frozenset((",", ";", ":", r"\mid", r"\parallel", *CONNECTIVES))
LISTING = SEPARATORS | RELATIONS
LABELS = _commands("prime dagger sharp flat")  # superscripts that are part of a name

# Signs of unknown meaning: those that bind like a sum, and those that bind like a product.
LOOSE_SIGNS = _commands("pm mp cup cap setminus oplus ominus wedge vee land lor bmod sqcup perp")
TIGHT_SIGNS = _commands("otimes odot circ bullet diamond div oslash boxtimes") | {"*"}
PRODUCT_SIGNS = _commands("cdot times")
SIGNS = LOOSE_SIGNS | TIGHT_SIGNS | PRODUCT_SIGNS | {"+", "-", "/"}

BRACKETS = {
    "(": ")", "[": "]", r"\{": r"\}", r"\langle": r"\rangle", r"\lfloor": r"\rfloor",
    r"\lceil": r"\rceil", r"\lvert": r"\rvert", r"\lVert": r"\rVert", r"\llbracket": r"\rrbracket",
}  # fmt: skip
INTERVALS = {
    "(#)": ("<", "<"),
    "[#]": (r"\le", r"\le"),
    "(#]": ("<", r"\le"),
    "[#)": (r"\le", "<"),
}
SIZES = frozenset(
    f"\\{size}{side}" for size in ("big", "Big", "bigg", "Bigg") for side in ("", "l", "r", "m")
) | _commands("left right middle mleft mright")

FONTS = _commands("mathbf mathbb mathcal mathscr mathfrak mathrm")
FONT_SWITCHES = {r"\rm": r"\mathrm", r"\bf": r"\mathbf", r"\cal": r"\mathcal", r"\sf": r"\mathrm"}
FONT_SWITCHES |= {r"\it": r"\mathrm", r"\tt": r"\mathrm"}
ACCENTS = _commands("hat tilde bar vec dot ddot check breve underline mathring")

GREEK = _commands(
    "alpha beta gamma delta epsilon varepsilon zeta eta theta vartheta iota kappa varkappa lambda"
    " mu nu xi pi varpi rho varrho sigma varsigma tau upsilon phi varphi chi psi omega Gamma Delta"
    " Theta Lambda Xi Pi Sigma Upsilon Phi Psi Omega ell"
)
_ELEMENTARY = [x for x in OPERATORS.table.values() if x.analytic and hasattr(math, x.name)]
# The functions that the claim language has, by their names there.
FUNCTIONS = {
    **{name: operator.name for operator in _ELEMENTARY for name in operator.notation.text},
    "ln": "ln",
    "sgn": "sign",
    "sign": "sign",
    "tr": "trace",
    "Tr": "trace",
    "trace": "trace",
    "det": "det",
}
NAMED_OPERATORS = {
    x.notation.latex for x in _ELEMENTARY if x.notation.latex[1:].isalpha()
} | _commands(
    "ln lg cot sec csc coth det dim deg ker gcd arg max min sup inf lim limsup liminf argmax argmin"
)
LARGE_OPERATORS = _commands("sum prod int iint oint bigcup bigcap bigoplus bigotimes bigwedge")
CURVATURES = ("convex", "concave")  # said of one call of a function, and meant of the function
EXTREMES = ("max", "min", "sup", "inf", "lim", "limsup", "liminf", "argmax", "argmin")
DIFFERENTIALS = _commands("nabla partial")

# These change only the look. The second kind take an argument, which goes with them.
LAYOUT = _commands(
    r", ; : ! > / - displaystyle textstyle scriptstyle scriptscriptstyle limits nolimits nonumber"
    " notag qedhere qed enspace enskip thinspace medspace thickspace negthinspace xspace relax"
    " mathop mathrel mathbin mathord mathopen mathclose mathpunct mathinner allowbreak nobreak"
    " ignorespaces unskip leavevmode normalfont null hfil hss vfill Large LARGE huge newpage"
    " bigbreak medbreak smallbreak negmedspace negthickspace nonscript indent"
    " small footnotesize scriptsize tiny normalsize large protect strut mathstrut"
    " noindent centering par boldmath unboldmath IEEEnonumber IEEEyesnumber MoveEqLeft delimsize"
    " allowdisplaybreaks theequation medskip smallskip bigskip hline"
) | {"\\ ", "~", " ", "$"}
ANNOTATIONS = _commands(
    "label tag hspace vspace mspace phantom hphantom vphantom color footnote index noalign"
    " stepcounter refstepcounter marginpar todo"
)
BREAKS = _commands("displaybreak pagebreak nopagebreak linebreak nolinebreak")  # as in [3]
KERNS = _commands("kern mkern mskip hskip vskip")  # a length follows, without braces
REFERENCES = _commands("ref eqref cref Cref autoref vref nameref")
# Environments that only arrange the rows of a display.
ARRANGEMENTS = frozenset(("aligned", "split", "gathered", "alignedat", "multlined", "lgathered"))

# A definition of one of these is about its look, and would hide its meaning.
FIXED = frozenset(
    (*SIZES, *REFERENCES, *FONTS, *ACCENTS - {r"\vec"}, *LARGE_OPERATORS, *ANNOTATIONS)
) | _commands(
    "begin end item par chapter section subsection subsubsection paragraph maketitle caption cite"
    r" input include frac sqrt text [ ] ( ) \ underbrace overbrace"
)
