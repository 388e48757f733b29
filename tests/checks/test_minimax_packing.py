"""The checks of the packing class can fail: each objects when its formula's constant changes."""

from dataclasses import replace

import pytest
from sympy import Rational

from kronproof.formulas import minimax_general
from kronproof_checks.minimax import paper


@pytest.mark.parametrize(
    ("label", "name", "factor"),
    [
        ("lemma2.inside", "lemma2_radius", Rational(49, 100)),
        ("lemma2.inside", "lemma2_radius", 3),
        ("lemma2.inside", "lemma2_radius_sharpened", 1 + Rational(1, 10**20)),
        ("31.lower", "lemma2_separation", 1 + Rational(1, 10**20)),
        ("31.upper", "lemma2_diameter", Rational(1, 2)),
        ("32.pairs", "lemma2_information", Rational(1, 2)),
        ("lemma2.count", "lemma2_size_repaired", 4),
    ],
)
def test_a_changed_constant_is_refuted(monkeypatch, label, name, factor):
    formula = getattr(minimax_general, name)
    changed = replace(formula, expression=factor * formula.expression)
    monkeypatch.setattr(minimax_general, name, changed)
    assert paper[label].check.run([])["verdict"] == "refuted"
