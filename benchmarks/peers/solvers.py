"""z3 and cvc5 on a claim, each with the functions that it knows."""

from typing import ClassVar

import cvc5
import sympy as sp
import z3

from peers.algebra import fails_at
from peers.encoding import Script


class Z3Script(Script):
    """z3 has real powers. It decides fewer claims if exp is written as one of them."""

    native: ClassVar = {name: name for name in ("sin", "cos", "tan", "atan")}

    def real_power(self, base: str, exponent: str) -> str:
        return f"(ite (= {exponent} 0.0) 1.0 (^ {base} {exponent}))"


class Cvc5Script(Script):
    """cvc5 has exp, and so logarithms and real powers through it."""

    native: ClassVar = {"sin": "sin", "cos": "cos", "tan": "tan", "atan": "arctan"}

    def pi(self) -> str:
        return "real.pi"

    def exp(self, x: str) -> str:
        return f"(exp {x})"


def with_z3(claim: dict) -> str | None:
    """z3 with its default strategy."""
    script = Z3Script(claim)
    # A recursive definition would outlive its claim in the shared context.
    solver = z3.Solver(ctx=z3.Context() if script.recursive else None)
    solver.from_string(str(script))
    result = solver.check()
    if result == z3.sat and (script.exact or fails_at(claim, z3_point(claim, solver.model()))):
        return "false"
    return "true" if result == z3.unsat else None


def z3_point(claim: dict, model: z3.ModelRef) -> dict[str, sp.Rational]:
    point = {}
    for name, kind in claim["vars"].items():
        variable = (z3.Int if kind == "integer" else z3.Real)(f"v_{name}", model.ctx)
        value = model.eval(variable, model_completion=True)
        point[name] = sp.Rational(str(value.approx() if z3.is_algebraic_value(value) else value))
    return point


def with_cvc5_natively(claim: dict) -> str | None:
    """cvc5's incremental linearisation, which knows the transcendental functions."""
    return run_cvc5(Cvc5Script(claim), "nl-ext-tplanes")


def with_cvc5_coverings(claim: dict) -> str | None:
    """cvc5's complete method for polynomials, which takes no transcendental function."""
    return run_cvc5(Script(claim), "nl-cov")


def run_cvc5(script: Script, method: str) -> str | None:
    claim, solver = script.claim, cvc5.Solver(cvc5.TermManager())
    solver.setOption(method, "true")
    solver.setOption("produce-models", "true")
    solver.setOption("fmf-fun", "true" if script.recursive else "false")
    parser = cvc5.InputParser(solver)
    parser.setStringInput(cvc5.InputLanguage.SMT_LIB_2_6, f"(set-logic ALL) {script}", "claim")
    names = parser.getSymbolManager()
    while not (command := parser.nextCommand()).isNull():
        command.invoke(solver, names)
    result = solver.checkSat()
    if result.isUnsat():
        return "true"
    if result.isSat() and script.exact:
        return "false"
    # cvc5 keeps a candidate model even when it answers "unknown".
    values = dict(zip(claim["vars"], map(solver.getValue, names.getDeclaredTerms()), strict=False))
    point = {name: sp.Rational(x.getRealValue()) for name, x in values.items() if x.isRealValue()}
    return "false" if len(point) == len(values) and fails_at(claim, point) else None
