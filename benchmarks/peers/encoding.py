"""A claim as an SMT-LIB script, whose models are the claim's counterexamples."""

import ast
from itertools import pairwise
from typing import ClassVar

import sympy as sp

from peers import algebra

OPERATORS = {
    ast.Add: "+",
    ast.Sub: "-",
    ast.Mult: "*",
    ast.Div: "/",
    ast.USub: "-",
    ast.UAdd: "+",
    ast.Not: "not",
    ast.And: "and",
    ast.Or: "or",
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Gt: ">",
    ast.GtE: ">=",
    ast.Eq: "=",
    ast.NotEq: "distinct",
    ast.BitAnd: "and",
    ast.BitOr: "or",
}
# Functions that are written with others, in the claim syntax.
DERIVED = {
    "sqrt": "x**(1/2)",
    "log2": "log(x)/log(2)",
    "ceiling": "-floor(-x)",
    "Abs": "Max(x, -x)",
    "erfc": "1 - erf(x)",
    "tanh": "1 - 2/(exp(2*x) + 1)",
    "cosh": "(exp(x) + exp(-x))/2",
    "sinh": "(exp(x) - exp(-x))/2",
    "Eq": "x == y",
    "Ne": "x != y",
    "factorial": "Product(j, (j, 1, x))",
    "binomial": "Piecewise((0, y < 0), (Product((x - j + 1)/j, (j, 1, y)), True))",
}

Scope = dict[str, str]


class Script:
    """The claim in polynomial arithmetic: exp(x) and pi are variables, with a few facts about them.

    `exact` turns False once a function is left without its full definition. The solver's `unsat`
    is then still a proof, but a model is only a candidate. Subclasses add what one solver knows.
    """

    native: ClassVar[dict[str, str]] = {}

    def __init__(self, claim: dict) -> None:
        self.claim = claim
        self.exact = True
        self.recursive = False
        self.lines: dict[str, None] = {}  # in order, and none twice
        self.auxiliaries: dict[tuple, str] = {}
        self.indices: list[str] = []
        scope = {}
        for name, kind in claim["vars"].items():
            self.add(f"(declare-const v_{name} {'Int' if kind == 'integer' else 'Real'})")
            scope[name] = f"(to_real v_{name})" if kind == "integer" else f"v_{name}"
        for condition in [*claim["given"], f"not ({claim['show']})"]:
            self.add(f"(assert {self.term(algebra.parse(condition), scope)})")

    def __str__(self) -> str:
        return "\n".join(self.lines)

    def add(self, line: str) -> None:
        self.lines[line] = None

    def pi(self) -> str:
        self.exact = False
        pi = self.auxiliary("pi", "")
        self.require(f"(< 3.14159265358 {pi} 3.14159265359)")
        return pi

    def exp(self, x: str) -> str:
        self.exact = False
        y = self.auxiliary("exp", x)
        self.require(f"(and (> {y} 0.0) (>= {y} (+ 1.0 {x})) (= (= {x} 0.0) (= {y} 1.0)))")
        self.require(f"(=> (= {x} 1.0) (< 2.71828182845 {y} 2.71828182846))")
        return y

    def real_power(self, base: str, exponent: str) -> str:
        logarithm = self.function("log", [self.function("Abs", [base])])
        size = self.exp(f"(* {exponent} {logarithm})")
        negative = f"(and (< {base} 0.0) (= (mod (to_int {exponent}) 2) 1))"
        signed = f"(ite {negative} (- {size}) {size})"
        return f"(ite (= {exponent} 0.0) 1.0 (ite (= {base} 0.0) 0.0 {signed}))"

    def term(self, node: ast.expr, scope: Scope) -> str:
        match node:
            case ast.Constant(value):
                return f"{value}.0"
            case ast.Name(name) if name in scope:
                return scope[name]
            case ast.Name("pi"):
                return self.pi()
            case ast.Name("E"):
                return self.exp("1.0")
            case ast.BinOp(base, ast.Pow(), exponent):
                return self.power(self.term(base, scope), exponent, scope)
            case ast.BinOp(left, op, right):
                return self.apply(op, [left, right], scope)
            case ast.UnaryOp(op, operand):
                return self.apply(op, [operand], scope)
            case ast.BoolOp(op, parts):
                return self.apply(op, parts, scope)
            case ast.Compare(first, ops, rest):
                links = zip(ops, pairwise([first, *rest]), strict=True)
                return f"(and true {' '.join(self.apply(*link, scope) for link in links)})"
            case ast.Call(ast.Name("Sum" | "Product")):
                return self.closed_form(node, scope) or self.recursion(node, scope)
            case ast.Call(ast.Name("Piecewise"), [*pieces, ast.Tuple([otherwise, _])]):
                result = self.term(otherwise, scope)
                for piece in reversed(pieces):
                    value, condition = (self.term(part, scope) for part in piece.elts)
                    result = f"(ite {condition} {value} {result})"
                return result
            case ast.Call(ast.Name(name), arguments):
                return self.function(name, [self.term(x, scope) for x in arguments])
        raise NotImplementedError(ast.unparse(node))

    def apply(self, op: ast.AST, operands: list[ast.expr], scope: Scope) -> str:
        return f"({OPERATORS[type(op)]} {' '.join(self.term(x, scope) for x in operands)})"

    def function(self, name: str, arguments: list[str]) -> str:
        match name, arguments:
            case _ if name in DERIVED:
                scope = dict(zip("xy", arguments, strict=False))
                return self.term(algebra.parse(DERIVED[name]), scope)
            case _, [x] if name in self.native:
                return f"({self.native[name]} {x})"
            case "Min" | "Max", [x]:
                return x
            case "Min" | "Max", [x, *rest]:
                y = self.function(name, rest)
                return f"(ite ({'<' if name == 'Min' else '>'} {x} {y}) {x} {y})"
            case "floor", [x]:
                return f"(to_real (to_int {x}))"
            case "exp", [x]:
                return self.exp(x)
            case "log", [x]:
                y = self.auxiliary(name, x)
                self.require(f"(=> (> {x} 0.0) (= {self.exp(y)} {x}))")
                return y
        return self.uninterpreted(name, *arguments)

    def power(self, base: str, exponent: ast.expr, scope: Scope) -> str:
        if any(isinstance(node, ast.Name) for node in ast.walk(exponent)):
            return self.real_power(base, self.term(exponent, scope))
        ratio = algebra.read(exponent, {})
        if ratio.q > 1:
            root = self.auxiliary(f"root{ratio.q}", base)
            defined = f"(and (>= {root} 0.0) (= (^ {root} {ratio.q}.0) {base}))"
            self.require(f"(=> (>= {base} 0.0) {defined})")
            base = root
        whole = f"(^ {base} {abs(ratio.p)}.0)" if ratio else "1.0"
        return f"(/ 1.0 {whole})" if ratio < 0 else whole

    def auxiliary(self, name: str, x: str) -> str:
        """A variable for name(x). Under a sum, where x varies, it has to be a function."""
        if self.depends_on_index(x):
            return self.uninterpreted(name, x)
        variable = self.auxiliaries.setdefault((name, x), f"aux{len(self.auxiliaries)}")
        self.add(f"(declare-const {variable} Real)")
        return variable

    def uninterpreted(self, name: str, *arguments: str) -> str:
        self.exact = False
        self.add(f"(declare-fun f_{name} ({' '.join('Real' for _ in arguments)}) Real)")
        return f"(f_{name} {' '.join(arguments)})"

    def require(self, fact: str) -> None:
        if not self.depends_on_index(fact):
            self.add(f"(assert {fact})")

    def depends_on_index(self, text: str) -> bool:
        return any(index in text for index in self.indices)

    def closed_form(self, node: ast.Call, scope: Scope) -> str | None:
        """SymPy's closed form of one of the claim's own sums or products, if it is elementary."""
        if self.indices or any(f"v_{name}" not in value for name, value in scope.items()):
            return None
        closed = algebra.read(node, algebra.symbols(self.claim)).doit()
        special = (sp.Sum, sp.Product, sp.hyper, sp.harmonic, sp.gamma, sp.lowergamma, sp.rf)
        return None if closed.has(*special) else self.term(algebra.parse(str(closed)), scope)

    def recursion(self, node: ast.Call, scope: Scope) -> str:
        """A sum or product as a recursive function of its upper limit and the outer indices."""
        body, (index, lower, upper) = node.args[0], node.args[1].elts
        op, empty = ("+", "0.0") if node.func.id == "Sum" else ("*", "1.0")
        lower, upper = (f"(to_int {self.term(limit, scope)})" for limit in (lower, upper))
        outer, k = " ".join(self.indices), f"|index {len(self.indices)}|"
        self.indices.append(k)
        term = self.term(body, scope | {index.id: f"(to_real {k})"})
        parameters = " ".join(f"({name} Int)" for name in self.indices)
        self.indices.pop()
        name = self.auxiliaries.setdefault((op, term, lower, outer), f"aux{len(self.auxiliaries)}")
        step = f"(ite (< {k} {lower}) {empty} ({op} ({name} {outer} (- {k} 1)) {term}))"
        self.recursive = True
        self.add(f"(define-fun-rec {name} ({parameters}) Real {step})")
        return f"({name} {outer} {upper})"
