"""Error probabilities, angles, likelihoods and ranks: accuracy and speed beside their peers.

    python benchmarks/numerics.py

Times are the least CPU time of a few runs, on one thread. Errors are against 60-digit arithmetic.
"""

import json
import timeit
from collections.abc import Callable, Iterator
from pathlib import Path
from time import process_time

import mpmath
import numpy as np
from scipy.linalg import subspace_angles
from scipy.stats import multivariate_normal
from sympy import ZZ
from sympy.polys.matrices import DomainMatrix
from threadpoolctl import threadpool_limits

from kronproof.constructions import (
    gaussian_pair,
    generic_pair,
    joint_rank,
    kron,
    pair_at_angles,
    planted_pair,
    principal_angles,
)
from kronproof.numeric import (
    log_error_probability,
    log_likelihood,
    measured_diversity,
    sample,
    simulate_error,
)

KNOWN = Path(__file__).parents[1] / "tests" / "numeric" / "error_probability.json"
LARGE, SMALL = ((32, 32), (13, 17)), ((6, 5), (4, 3))
Line = tuple[str, str, str, str]


def seconds(work: Callable[[], object], repeat: int) -> float:
    return min(timeit.repeat(work, timer=process_time, number=1, repeat=repeat))


def race(name: str, ours: Callable, peer: Callable, repeat: int = 3) -> Line:
    mine, theirs = seconds(ours, 20), seconds(peer, repeat)
    return name, f"{1e3 * mine:.3g} ms", f"{1e3 * theirs:,.4g} ms", f"{theirs / mine:,.1f}x"


def error_probability() -> Iterator[Line]:
    errors, slopes = [], []
    for case in json.loads(KNOWN.read_text()):
        pair = (case["A1"], case["B1"]), (case["A2"], case["B2"])
        slopes.append(measured_diversity(*pair) - case["diversity"])
        for rule in ("ml", "mahalanobis"):
            ours = log_error_probability(*pair, float(case["sigma2"]), rule=rule)
            errors.append(ours - np.log(float(case[rule])))
    for pair in (generic_pair(*LARGE, 0), planted_pair(*LARGE, (5, 9), 0)):
        slopes.append(measured_diversity(*pair) - (joint_rank(*pair) - 13 * 17))
    yield "P_e: relative error on the known values", f"{np.abs(errors).max():.0e}", "", ""
    yield "P_e: slope less diversity order", f"{np.abs(slopes).max():.0e}", "", ""
    for shape, sigma2 in ((LARGE, 1e-12), (SMALL, 1e-12)):
        pair = gaussian_pair(*shape, 0)
        yield race(
            f"P_e at {shape}; 2·10⁵ draws of Monte Carlo",
            lambda pair=pair, s=sigma2: log_error_probability(*pair, s),
            lambda pair=pair, s=sigma2: simulate_error(pair, s, 10**5, 0),
            repeat=1,
        )


def exact_basis(factors: tuple) -> mpmath.matrix:
    return mpmath.qr(exact_kron(factors), mode="skinny")[0]


def exact_kron(factors: tuple) -> mpmath.matrix:
    return mpmath.matrix(np.kron(*(np.vectorize(mpmath.mpf)(f) for f in factors)).tolist())


def angles() -> Iterator[Line]:
    pair = pair_at_angles((6, 5), ([1e-10, 1e-5, 1.2], [1e-13, np.pi / 2 - 1e-9]), 0)
    first, second = map(exact_basis, pair)
    cosines = mpmath.svd_r(first.T * second, compute_uv=False)
    truth = np.sort([float(mpmath.acos(cosine)) for cosine in cosines])
    ours, peer = principal_angles(*pair), np.sort(subspace_angles(*map(kron, pair)))
    yield "angles: error; SciPy", *(f"{abs(x - truth).max():.0e}" for x in (ours, peer)), ""
    for shape in (LARGE, SMALL):
        pair = gaussian_pair(*shape, 0)
        dense = [kron(factors) for factors in pair]
        yield race(
            f"angles at {shape}; SciPy",
            lambda pair=pair: principal_angles(*pair),
            lambda dense=dense: subspace_angles(*dense),
            repeat=10,
        )


def dense_likelihood(signals: np.ndarray, factors: tuple, sigma2: float) -> np.ndarray:
    dense = kron(factors)
    law = multivariate_normal(
        cov=dense @ dense.T + sigma2 * np.eye(len(dense)), allow_singular=True
    )
    return law.logpdf(signals.reshape(len(signals), -1))


def exact_likelihood(signal: np.ndarray, factors: tuple, sigma2: float) -> float:
    """In the eigenvectors of the factors, so that 32×32 stays affordable."""
    a, b, y = (mpmath.matrix(each.tolist()) for each in (*factors, signal))
    (left, u), (right, v) = mpmath.eigsy(a * a.T), mpmath.eigsy(b * b.T)
    rotated = u.T * y * v
    terms = ((rotated[i, j], left[i] * right[j] + sigma2) for i, j in np.ndindex(signal.shape))
    return float(-sum(x**2 / var + mpmath.log(2 * mpmath.pi * var) for x, var in terms) / 2)


def likelihood() -> Iterator[Line]:
    factors, _ = gaussian_pair(*LARGE, 0)
    signals = sample(factors, 1e-12, 3, 0)
    truth = [exact_likelihood(signal, factors, 1e-12) for signal in signals]
    errors = [abs(f(signals, factors, 1e-12) - truth) for f in (log_likelihood, dense_likelihood)]
    for kind, scale in (("absolute", 1), ("relative", np.abs(truth))):
        ours, peer = (f"{(error / scale).max():.0e}" for error in errors)
        yield f"likelihood at σ² = 1e-12: {kind} error; SciPy", ours, peer, ""
    for shape, count in ((LARGE, 1), (LARGE, 100), (LARGE, 1000), (SMALL, 100)):
        factors, _ = gaussian_pair(*shape, 0)
        inputs = sample(factors, 0.1, count, 0), factors, 0.1
        yield race(
            f"likelihood of {count} at {shape}; SciPy",
            lambda inputs=inputs: log_likelihood(*inputs),
            lambda inputs=inputs: dense_likelihood(*inputs),
        )


def ranks() -> Iterator[Line]:
    pair = generic_pair((16, 16), (10, 10), 0)
    dense = DomainMatrix.from_list(np.hstack([kron(factors) for factors in pair]).tolist(), ZZ)
    yield "rank of 256×200; DomainMatrix", str(joint_rank(*pair)), str(dense.rank()), ""
    yield race("rank of 256×200; DomainMatrix", lambda: joint_rank(*pair), dense.rank, repeat=1)


if __name__ == "__main__":
    mpmath.mp.dps = 60
    print("| Task; peer | kronproof | Peer | Ratio |\n|---|---|---|---|")
    with threadpool_limits(1):
        for part in (error_probability, angles, likelihood, ranks):
            for line in part():
                print("|", " | ".join(line), "|", flush=True)
