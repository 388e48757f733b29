"""The errata of the classification paper by root cause, and our remarks."""

from kronproof_checks.classification.setting import paper

paper.finding(
    "statement",
    ["theorem2", "theorem2.overlap", "theorem2.no_overlap"],
    "As our copy has them, t₁ and t₂ of Theorem 2 are negative when the subspaces overlap, and one "
    "is −|n₁ − n₂| when they do not. The text calls them positive, and zero. They are part of the "
    "statement, but the bound that uses them is lost from our copy. So we cannot tell whether the "
    "theorem changes, or only that sentence.",
)

paper.finding(
    "slip",
    ["17", "17.lines"],
    "(18) should halve the eigenvalues of D_i D_iᵀ + D_j D_jᵀ; (17) is lost from our copy. The "
    "step by Weyl's theorem that follows has the factor 2, and the exponent is unchanged.",
)
for label in (
    *("9", "angles.definition", "theorem1.mixed_product", "lemma3.exhaustive"),
    *("theorem3.regime", "theorem3.rows", "ksld2.monotone", "table1.storage", "table1.gain"),
):
    paper.finding("slip", [label])
paper.finding(
    "slip",
    ["table2.reduction", "table2.repeated"],
    'The text has the reconstruction error "less than 41% of the best" other method\'s, and '
    "Table II gives 38.6% less. That row repeats Table I's in four of five entries. If it was "
    "carried over in typesetting, the text may be right.",
)

# Where the meaning is plain.
paper.finding("remark", ["7"], "The fourfold product in (7) stands for two double products.")
paper.finding("remark", ["gap.elsewhere"])
paper.finding("remark", ["14"], "The minimum in (14) is understood to be over i ≠ j.")
for label in ("12", "angles.order", "appendixA.exhaustive", "faces.images", "table1.reduction"):
    paper.finding("remark", [label])
paper.finding(
    "remark",
    ["theorem1.tight"],
    "The paper cites the tightness of the Bhattacharyya bound. It holds because the classes of "
    "Theorem 1 have one rank, and we prove it directly for them.",
)
paper.finding(
    "remark",
    ["4.kronecker", "4.with_noise"],
    "A class's covariance is exactly a Kronecker product before the noise is added, and in general "
    "not after.",
)

# What we find in our own reconstruction of lost displays.
paper.finding("remark", ["theorem3", "theorem3.gap"])
for label in (
    *("theorem2.split", "appendixC.rectangle"),
    *("ksld2.unique", "simulation.bound", "table1.parameters", "table2.parameters"),
):
    paper.finding("remark", [label])
