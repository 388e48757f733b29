"""Sections I and VI: each number in the prose, against Tables I and II."""

from kronproof_checks.classification.setting import EEG, YALE, ours, paper, reconstructed, sizes

METHODS = ("SSL", "DLSI", "FDDL", "LRSDL", "SVM", "KSLD2")
TABLE1 = {
    "accuracy": ("79.36", "85.62", "88.43", "88.14", "80.43", "88.86"),
    "parameters": ("102400", "102400", "102400", "102400", "102400", "9600"),
    "seconds": ("0.034", "1.2697", "9.3254", "50.5129", "2.234", "0.111035"),
    "error": ("0.290", "0.363", "0.346", "0.376", None, "0.178"),
}
TABLE2 = {
    "accuracy": ("64", "66.25", "67.5", "65", "64.9", "68.25"),
    "parameters": ("163840", "163840", "163840", "163840", "163840", "2176"),
    "seconds": ("0.012", "0.9546", "3.4301", "128.6921", "1.12", "0.04"),
    "error": ("0.290", "0.363", "0.346", "0.50", None, "0.178"),
}

paper.declare(**dict.fromkeys(METHODS, "real"))
paper.declare(**dict.fromkeys(("people", "images", "training", "testing", "atoms"), "integer"))


def row(entries: tuple[str | None, ...]) -> list[str]:
    """A row of a table as hypotheses: each method's name stands for its entry."""
    return [f"{name} == {entry}" for name, entry in zip(METHODS, entries, strict=True) if entry]


for name, table in (("table1", TABLE1), ("table2", TABLE2)):
    paper.claim(
        f"{name}.accuracy", "KSLD2 > Max(SSL, DLSI, FDDL, LRSDL, SVM)", given=row(table["accuracy"])
    )
    paper.claim(f"{name}.error", "KSLD2 < Min(SSL, DLSI, FDDL, LRSDL)", given=row(table["error"]))
    ours.claim(
        f"{name}.fast",
        "KSLD2 < Min(DLSI, FDDL, LRSDL, SVM)",
        given=row(table["seconds"]),
        note="K-SLD2 trains faster than every method but the baseline.",
    )
    reconstructed.claim(
        f"{name}.improvement",
        "KSLD2 - Min(DLSI, FDDL, LRSDL) <= 5",
        given=row(table["accuracy"]),
        note='The introduction\'s "up to 5%" names no rival. We read it as points over DLSI, FDDL '
        "and LRSDL. Over SSL and SVM, Table I has more.",
    )

paper.erratum(
    paper.claim("table1.storage", "KSLD2 <= 0.05*SSL", given=row(TABLE1["parameters"])),
    'The introduction says "no more than 5%" of the storage. That holds of Table II, at 1.3%. '
    "Table I has 9.4%, which Section VI-B2 rightly calls about a tenth.",
    repair="KSLD2 == 0.09375*SSL",
)
paper.claim("table2.storage", "KSLD2 <= 0.05*SSL", given=row(TABLE2["parameters"]))

paper.claim(
    "synthetic.sizes",
    "m1*m2 == 1024 and training + testing == 60",
    given=[*sizes(YALE), "training == 10", "testing == 50"],
)

# Section VI-B2: faces.
paper.erratum(
    paper.claim(
        "faces.images",
        "people*(training + testing) <= images",
        given=["people == 38", "images == 2414", "training == 10", "testing == 54"],
    ),
    "Ten training and 54 test images for each of 38 people are 2,432, and there are 2,414. That is "
    "the split of a person who has all 64.",
    repair="people*(training + testing - 1) < images < people*(training + testing)",
)
paper.claim(
    "faces.atoms",
    "n1*n2 > atoms and Max(m1, m2) < m1*m2",
    given=[*sizes(YALE), "atoms == 10"],
    note="K-SLD2 has more atoms than the standard model, and fewer parameters in each.",
)

COUNTS = "KSLD2 == L*(m1*n1 + m2*n2) and SSL == L*10*m1*m2"
paper.erratum(
    reconstructed.claim(
        "table1.parameters",
        COUNTS,
        given=["L == 38", *sizes(YALE), *row(TABLE1["parameters"])],
        note="The count is ours. The text gives no size for the images, so we take the 32 × 32 of "
        "its synthetic data.",
    ),
    "We could not recover how Table I counts parameters. Both entries are ten times our count for "
    "one class at 32 × 32, and their ratio is unaffected.",
    given=["L == 10", *sizes(YALE), *row(TABLE1["parameters"])],
)
paper.claim("table1.tenth", "Abs(KSLD2/SSL - 1/10) < 0.01", given=row(TABLE1["parameters"]))
paper.claim("table1.close", "0 < KSLD2 - FDDL < 1", given=row(TABLE1["accuracy"]))

GAINS = ("KSLD2 - SSL", "100*(KSLD2 - SSL)/SSL", "100*(KSLD2 - SSL)/KSLD2")
paper.erratum(
    paper.claim(
        "table1.gain",
        " or ".join(f"Abs({gain} - 11.16) <= 0.05" for gain in GAINS),
        given=row(TABLE1["accuracy"]),
        note="In points, or relative to either accuracy.",
    ),
    'The text has K-SLD2 "correctly classify 11.16% of the images than the baseline". We read '
    "11.16% more. Table I gives 9.50 points, or 11.97% of the baseline's accuracy. K-SLD2's own "
    "error, 11.14%, is close to the figure.",
    repair=f"{GAINS[0]} == 9.5 and Abs({GAINS[1]} - 11.97) <= 0.005",
)

REDUCTION = "100*(SSL - KSLD2)/SSL"
paper.erratum(
    paper.claim(
        "table1.reduction", f"Abs({REDUCTION} - 38.19) <= 0.005", given=row(TABLE1["error"])
    ),
    "The text has the reconstruction error fall by 38.19%. Table I gives 38.6%; a baseline of "
    "0.288 for its 0.290 would give the text's figure.",
    given=["SSL == 0.288", "KSLD2 == 0.178"],
)
paper.claim(
    "table1.seconds",
    "Abs(LRSDL - 50.51) <= 0.005 and Abs(KSLD2 - 0.11) <= 0.005",
    given=row(TABLE1["seconds"]),
)

# Section VI-B3: EEG.
paper.erratum(
    reconstructed.claim(
        "table2.parameters",
        COUNTS,
        given=["L == 2", *sizes(EEG), *row(TABLE2["parameters"])],
        note="The table does not say how many classes it counts, nor the text how many atoms SSL "
        "has. We take both classes, and the ten atoms of the faces.",
    ),
    "By our count, Table II's parameters are those of one class. Both classes would need 4,352 and "
    "327,680, in the same ratio.",
    given=["L == 1", *sizes(EEG), *row(TABLE2["parameters"])],
)

BEST = "Min(SSL, DLSI, FDDL, LRSDL)"
paper.erratum(
    paper.claim(
        "table2.reduction",
        f"KSLD2 < 0.41*{BEST} or KSLD2 <= (1 - 0.405)*{BEST}",
        given=row(TABLE2["error"]),
        note='As printed, or read as "41% less than".',
    ),
    'The text has the reconstruction error "less than 41% of the best" other method\'s. Table II '
    "gives 61.4% of it, which is 38.6% less.",
    repair=f"Abs(100*KSLD2/{BEST} - 61.4) <= 0.05",
)
ours.claim(
    "table2.repeated",
    " and ".join(fact for fact in row(TABLE1["error"]) if not fact.startswith("LRSDL")),
    given=row(TABLE2["error"]),
    note="Four of Table II's five errors are Table I's.",
)
