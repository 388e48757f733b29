"""The values at which each theorem's ledger is shown. Its rows come from the graph of the proof."""

from kronproof import Ledger
from kronproof_checks.minimax.setting import paper

# Two 8×16 factors, and enough samples for the last term of each minimum to be the least.
SIZES = {"K": 2, "m": 8, "p": 16, "r": 32, "N": 1000, "sigma": 1}
SPARSE = SIZES | {"s": 4, "sigma_a": 1}
GAUSSIAN = SPARSE | {"gaussian": 1, "delta": "1/2"}
# Radii near the largest that (51) allows.
NEAR_IDENTITY = {"p1": 8, "p2": 16, "s": 5, "N": 10**5, "sigma": "0.04"}
NEAR_IDENTITY |= {"r1": "0.007", "r2": "0.005", "r": 1}

first = Ledger(paper, "theorem1", at=SIZES | {"Sigma_x": 1})
corollary = Ledger(paper, "corollary1", at=SPARSE)
second = Ledger(paper, "theorem2", at=GAUSSIAN)
third = Ledger(paper, "theorem3", at=GAUSSIAN)
fourth = Ledger(paper, "theorem4", at=NEAR_IDENTITY)

# Each theorem holds as printed by a proof of ours. Its repair keeps the paper's own route.
repaired = {
    printed.name: Ledger(paper, f"{printed.name}.repaired", at=printed.at)
    for printed in (first, corollary, second, third, fourth)
}
