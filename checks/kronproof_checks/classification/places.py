"""Where the classification paper prints each step."""

from kronproof_checks.classification.setting import paper

paper.place("Section I", 1)
paper.place("Section II", *range(2, 14), "lemma1", "lemma2")
paper.place("Section II-D", "angles")
paper.place("Section III", *range(14, 31), "theorem1", "lemma3", "corollary1")
paper.place("Section III-A", "gap")
paper.place("Section III-B", "theorem2")
paper.place("Section IV", 39, 47, "theorem3")
paper.place("Section V", 50, 51, "ksld2")
paper.place("Section VI-A", "simulation")
paper.place("Section VI-B", "synthetic", "faces")
paper.place("Table I, and the text on it", "table1")
paper.place("Table II, and the text on it", "table2")
paper.place("Appendix A", "appendixA")
paper.place("Appendix B", "lemma4")
paper.place("Appendix C", 64, "appendixC")
