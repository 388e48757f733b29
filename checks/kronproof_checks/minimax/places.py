"""Where the minimax paper prints each step."""

from kronproof_checks.minimax.setting import paper

paper.place("Section I", 1)
paper.place("Section I-C", *range(2, 12))
paper.place("Section II", *range(12, 19))
paper.place("Section II-A", *range(19, 23))
paper.place("Section II-B", *range(23, 27), "remark1")
paper.place("Section III", *range(27, 37), "theorem1", "remark2", "lemma1", "lemma2", "lemma3")
paper.place("Section IV", 37, "corollary1")
paper.place("Section IV-A", *range(38, 50), "theorem2", "theorem3", "lemma4", "lemma5")
paper.place("Section V", *range(50, 53), "theorem4")
paper.place("Section V-A", *range(53, 63), "remark3")
paper.place("Section VI", 63, 64, "discussion", "table1")
paper.place("Appendix, the proof of Lemma 1", *range(65, 69))
paper.place("Appendix, the proof of Lemma 2", *range(69, 108))
paper.place("Appendix, the proof of Lemma 4", *range(108, 119))
paper.place("Appendix, the proof of Lemma 5", *range(119, 123))
paper.place("Appendix, the proof of Theorem 4", *range(123, 150))
for number in (2, 5, 7):
    paper.place(f"Footnote {number}", f"footnote{number}")
