"""The rules of proof. Importing a module enters its rules in the table."""

from kronproof.kernel.rules import calculus, leaves, logic, matrices
from kronproof.kernel.rules.rule import Parameter, subgoals

__all__ = ["Parameter", "calculus", "leaves", "logic", "matrices", "subgoals"]
