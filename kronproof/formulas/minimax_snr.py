"""The minimax paper's signal-to-noise ratio, in which its bounds can be rewritten."""

from kronproof.formulas.formula import Formula
from kronproof.formulas.minimax_converse import p
from kronproof.formulas.minimax_symbols import SNR, rows, s, sigma, sigma_a

sparse = Formula(
    name="minimax:snr",
    source="(64)",
    quantity=SNR,
    direction="==",
    expression=s * sigma_a**2 / (rows * sigma**2),
    setting="s-sparse coefficients whose nonzero entries have variance sigma_a²",
)
signs = Formula(
    name="minimax:snr.signs",
    source="(129)",
    quantity=SNR,
    direction="==",
    expression=s / (p * sigma**2),
    setting="the setting of Theorem 4: two square factors, and s coefficients ±1",
)
