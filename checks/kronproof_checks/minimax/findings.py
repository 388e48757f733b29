"""The errata of the minimax paper by root cause, and our remarks.

A finding without a sentence takes that of its first erratum.
"""

from kronproof_checks.minimax.setting import paper

Findings = dict[tuple[str, ...], str]

STATEMENTS: Findings = {
    ("136", "149.measured"): "A union bound multiplies the tail by pN, and does not put pN in the "
    "exponent. So the paper's estimator can miss (149), at s = p. Theorem 4 asks only for some "
    "scheme, and is true.",
    ("lemma4.size", "40.bracket"): "Lemma 4, (40) and (46) print ½ log₂ 2K for the (K/2) log₂ 2K "
    "of (45). The theorems hold as printed, for m_k ≥ 2.",
}
ARGUMENTS: Findings = {
    ("theorem1.constants",): "The proofs quote Lemmas 2 and 4 with t′ for t′², so they give "
    "Theorems 1 to 3 and Corollary 1 only for c₁ < (1 − t)²/(8 log 2). The scaling is unaffected, "
    "and our sharper bound gives all four as printed, for m_k ≥ 2.",
    ("122.a", "122.class"): "Step (a) of (122) bounds its second sum in a way that needs "
    "s_k ε′/r² ≤ 1, which (47) does not give. Frobenius norms prove (49) on the whole range.",
    ("theorem4.converse",): "(51) shrinks the class until answering I meets (52), so Theorem 4 "
    "does not show that Corollary 1 is tight. In some cases our sharper upper and lower bounds "
    "agree to a constant, which bears out the paper's claim.",
    ("57.uncorrelated", "149.signs"): 'Theorem 4 calls the probabilities of the signs "arbitrary". '
    "Its proof uses the mean zero that the model, (15) and (25), assumes. The theorem is true "
    "either way.",
}
SLIPS: Findings = {
    ("67.centred",): "",
    ("70.count", "81.product", "36", "45.size"): "The floors in the size of the class are not "
    "carried through. Rounding each factor's count up mends them all, and a subset of that class "
    "has the size that Lemmas 2 and 5 print, if that is at least 1.",
    ("102.m", "102.n"): "Line (m) of (102) drops the factor ∏p_k of the modes in which the members "
    "agree. Line (n) has it again.",
    ("107", "107.4"): "",
    ("lemma3", "34"): "",
    ("28.range",): "",
    ("35.2",): "(105) is in nats and (34) in bits, so (35) loses a factor log 2. Theorem 1 holds "
    "without it.",
    ("110.1",): "",
    ("110.rank",): "",
    ("115.reference",): "",
    ("116.c",): "",
    ("44.c2",): "",
    ("45",): "",
    ("57", "61"): "(57) and (61) should have the estimated coefficients, as x is not observed.",
    ("58", "59", "60"): "In (58) to (60), piece j should start after p₂(j − 1) entries, and not "
    "p₁(j − 1). In (59), i should run from 1 to p₂.",
    ("126", "127"): "(126) and (127) leave out the noise. Step (g) of (138) has it.",
    ("126.rows", "127.rows"): "The rows of A_p and B_p are set by the piece j, and not by the "
    "sample n.",
    ("141",): "",
    ("144",): "",
    ("149.4",): "",
    ("149.6",): "",
}
REMARKS: Findings = {
    # Where the meaning is plain.
    ("footnote5",): "",
    ("21",): "",
    ("71.column",): "The construction takes for granted that m_k ≥ 2, and so does this audit.",
    ("lemma2.order",): "",
    ("28.error",): "In the outline, the error event D̂ ≠ D_l stands for l̂ ≠ l.",
    ("remark2",): "",
    ("theorem1.scale",): "The proofs work at ε* itself, where an ε just above it is understood.",
    ("41", "47"): "(41) and (47) allow equality, and the range (30) of Lemma 2 is open.",
    ("lemma5.inside",): "Lemma 5 places the class in 𝒟. Theorem 3 needs it in 𝒳(D₀, r), where it "
    "is.",
    ("99.1",): "The sentence after (99) cites (98) for it.",
    ("109", "112", "120"): "In the covariances of the observations, σ²I_s stands for σ²I_m.",
    ("111",): "After (111), 𝒮_1 × … × 𝒮_K stands for its s matched tuples.",
    ("114",): "The selection matrix of (114) has s² rows, where the text says p.",
    ("116.d",): "The equality in line (d) of (116) stands for ≤.",
    ("140.i",): "",
    ("143.3",): "The last equality of (143) stands for ≤.",
    # What the results do and do not say.
    ("149.sparse",): "With sparse coefficients of mean zero, the paper's estimator meets (149) in "
    "our simulation at p = 8 × 16, s = 5, σ = 0.4 and N = 1000.",
    ("theorem4.identity.against_repaired", "theorem4.identity.against_sharpened"): "Our own upper "
    "bounds are modest. The repaired Theorem 4 never beats answering I, and at p = 8 × 16 and "
    "s = 5 the one at a fixed radius can do so only for σ below 0.055.",
    ("discussion.higher_order", "discussion.separable"): "The sharper bound has no factor 1/K, "
    "and is the same for random and for separable supports.",
    ("discussion.samples",): "A lower bound shows that of the order of Σm_k p_k samples are "
    "necessary. The conclusion can be read as saying that they suffice, which is not shown.",
}
for labels, sentence in STATEMENTS.items():
    paper.finding("statement", labels, sentence)
for labels, sentence in ARGUMENTS.items():
    paper.finding("argument", labels, sentence)
for labels, sentence in SLIPS.items():
    paper.finding("slip", labels, sentence)
for labels, sentence in REMARKS.items():
    paper.finding("remark", labels, sentence)
