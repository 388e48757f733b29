"""Section VI: the signal-to-noise ratio, (63) and (64), Table I, and what is read off it."""

from kronproof import big_theta, chain
from kronproof_checks.minimax import theorem1
from kronproof_checks.minimax.setting import TWO_ROWS, beside, each_mode, paper
from kronproof_checks.minimax.sparse.theorems import SCALE

TYPES = {"x": "vector(width)", "Sigma": "matrix(width, width)", "S": "matrix(p_k, s)"}
TYPES |= {"D D_0": "matrix(M, width)", "a": "real[1..K]", "c": "real", "m1 m2": "integer"}
claim = paper.section(vars=TYPES).claim

paper.definition("63", "SNR = E‖x‖²/E‖η‖².")
claim("63.signal", "norm(x)^2 == trace(x*x.T)", note="So E‖x‖² is Tr Σ_x.")
claim("63.noise", "trace(sigma^2*I(M)) == M*sigma^2")
claim(
    "64",
    "trace(s/width*sigma_a^2*I(width))/(M*sigma^2) == s*sigma_a^2/(M*sigma^2)",
    uses=beside("26", "63.signal", "63.noise"),
)
SNR_64 = "SNR == s*sigma_a^2/(rows*sigma^2)"

# Table I. For a large radius and a small risk, each theorem's minimum is its third term.
paper.let("parameters", "Sum(m[k]*p[k], (k, 1, K))")
GENERAL = "t/4*sigma^2/(4*N*K*Sigma_x)*(bits - 2)"
SPARSE = "t/4*sigma^2*P/(4*N*K*s*sigma_a^2)*(bits - 2)"
GAUSSIAN = f"t/4*{SCALE}*(bits - 2)"  # with the K/2 of (45): see 40.bracket
ROW_1 = "sigma^2*parameters/(N*K*Sigma_x)"
ROW_2 = "P*parameters/(N*K*rows*SNR)"
ROW_3 = "P*parameters/(3^(4*K)*N*rows^2*SNR^2)"

claim(
    "discussion.freedom",
    chain("parameters/2").le("freedom").le("parameters"),
    given=[TWO_ROWS],
    note="Unit columns leave Σ(m_k − 1)p_k degrees of freedom, which is Σm_k p_k to a factor 2.",
)
LARGE = [TWO_ROWS, "c1*freedom >= K*log2(2*K) + 4"]  # "sufficiently large p"
claim(
    "table1.bracket",
    big_theta("bits - 2", "parameters", lower="c1/4", upper="c1", fixed=["c1"]),
    given=LARGE,
    uses=["discussion.freedom.1", "discussion.freedom.2"],
)
paper.cited("table1.unstructured", "Jung, Eldar and Görtz, IEEE Trans. Inf. Theory 62 (2016)")
for name, term, row, divisor, snr, unstructured in [
    ("general", GENERAL, ROW_1, 16, [], "sigma^2*rows*P/(N*Sigma_x)"),
    ("sparse", SPARSE, ROW_2, 16, [SNR_64], "P^2/(N*SNR)"),
    ("gaussian", GAUSSIAN, ROW_3, 144, [SNR_64], "P^2/(3^4*N*rows*SNR^2)"),
]:
    lower, upper = f"t*c1/{4 * divisor}", f"t*c1/{divisor}"
    claim(
        f"table1.{name}",
        big_theta(term, row, lower=lower, upper=upper, fixed=["t", "c1"]),
        given=[*LARGE, *snr],
        uses=["table1.bracket"],
    )
    claim(
        f"table1.unstructured.{name}",
        f"{row} == {unstructured}",
        given=["K == 1"],
        provenance="ours",
        note="With one factor, the Kronecker column is the unstructured one, but for 3⁴ in row 3.",
    )

claim(
    "discussion.saving",
    "Sum(a[k], (k, 1, K)) <= Product(a[k], (k, 1, K))",
    given=[each_mode("a[k] >= 2")],
    note="With a[k] = m_k p_k entries in factor k, the order mp falls to Σm_k p_k.",
)
SAMPLES = "t*sigma^2*(bits - 2)/(16*K*Sigma_x*target)"
claim(
    "discussion.samples",
    f"N >= {SAMPLES}",
    given=[*theorem1.CONSTANTS_REPAIRED, "risk <= target", f"target < {theorem1.CEILING}"],
    uses=["27.small_risk"],
    note="The sample complexity: by table1.bracket, N = Ω(Σm_k p_k) is necessary.",
)
paper.repair("discussion.samples", f"N >= log(2)*{SAMPLES}")
claim("discussion.more_samples", f"sigma^2*parameters/((N + 1)*K*Sigma_x) < {ROW_1}")
claim(
    "discussion.higher_order",
    "c^(1/(K + 1)) < c^(1/K)",
    given=["c > 1"],
    provenance="ours",
    note="For equal factors and a fixed mp = c, Σm_k p_k/K is c^(1/K).",
)
claim(
    "discussion.snr",
    "sigma^2/spectral_norm(Sigma) >= 1/(M*SNR)",
    given=["psd(Sigma)", "spectral_norm(Sigma) > 0", "SNR == trace(Sigma)/(M*sigma^2)"],
    note="As ‖Σ_x‖₂ ≤ Tr Σ_x, the general bound is at least inversely proportional to SNR.",
)
claim(
    "discussion.sparse_increase",
    f"{SPARSE} == P/s*({GENERAL})",
    given=["Sigma_x == sigma_a^2"],
    note="Against dense coefficients of the same variance, the bound grows by p/s.",
)
claim(
    "discussion.rip",
    chain("s").le("rank(S)").le("p_k"),
    given=["selection(S)", "orthonormal(S)"],
    provenance="reconstructed",
    note="We read RIP of order s as speaking of s different columns, which S picks.",
)
CROSSING = "K/(9*3^(4*K)*rows)"
claim(
    "discussion.high_snr",
    f"{SPARSE} >= {GAUSSIAN}",
    given=["bits > 2", SNR_64, f"SNR >= {CROSSING}"],
)
claim(
    "discussion.low_snr",
    f"{SPARSE} <= {GAUSSIAN}",
    given=["bits > 2", SNR_64, f"SNR <= {CROSSING}"],
)
claim(
    "discussion.whole_class",
    "norm(D - D_0)^2 <= 4*width",
    given=["norm(D)^2 == width", "norm(D_0)^2 == width"],
    note="So a radius of order √p takes in all of 𝒟.",
)
claim(
    "discussion.separable",
    "Min(P/s, r^2/(2*K)) < Min(P, r^2/(2*K))",
    given=["c > 0", "r^2 == c*P", "s > 1", "s > 2*K/c"],
    note="With r = O(√p) and s = Ω(K), the first terms of (46) exceed those of (40).",
)
NOISE = "(m1*p1 + m2*p2)/(m1*m2*SNR)"
claim(
    "discussion.matching",
    big_theta(f"8*p1*p2/N*({NOISE} + 3*(p1 + p2))", f"p1*p2*{NOISE}/(2*N)", lower=16, upper=64),
    given=["m1 >= 1", "m2 >= 1", f"p1 + p2 < {NOISE}"],
    note="The leading term of (52) has the order of the sparse row of Table I, at K = 2.",
)
