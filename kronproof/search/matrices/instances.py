"""Which instances of the lemmas on matrices a goal may need."""

from collections.abc import Iterator, Sequence
from itertools import combinations, permutations, product

from kronproof.kernel import Goal
from kronproof.kernel.algebra import normalizer
from kronproof.kernel.matrices.laws import columns, joined, rows, times, transpose
from kronproof.kernel.matrices.normal import MatrixNormalizer
from kronproof.kernel.matrices.shapes import without_matrices
from kronproof.kernel.rules.matrices import Instance, Ranges
from kronproof.search.matrices.places import Place, asserted, needed, placed
from kronproof.terms import BINDERS, ONE, ZERO, Term, apply, has_matrices, shape, subterms

MAX_INSTANCES = 120
_MAX_RELATED = 7  # matrices that are tried in pairs and triples
_KINDS = {"norm": "Frobenius", "spectral_norm": "spectral"}


def consequences(goal: Goal) -> list[Instance]:
    """Lemmas whose side conditions are at hand, and whose conclusions are equations."""
    found: list[Instance] = []
    for fact, ranges in asserted(goal.given):
        if fact.op == "psd" and fact.args[0].op in ("matrix", "plus"):
            found.append(("semidefinite", fact.args, ranges))
        elif fact.op == "unit_columns":
            found += [
                (name, fact.args, ranges) for name in ("column lengths", "norm of unit columns")
            ]
        elif fact.op == "same" and [side.op for side in fact.args] == ["times", "Identity"]:
            left, *rest = fact.args[0].args
            if rows(left) is columns(left):
                found.append(("two-sided inverse", (left, times(*rest)), ranges))
    # The side condition of an inverse is itself a goal on a determinant.
    if not any(term.op == "det" for term, _ in placed(goal.show)) or goal.show.op not in (
        "!=",
        "All",
    ):
        inverses = (place for place in placed(*goal.terms) if place[0].op == "inverse")
        found += [("inverse", term.args, needed(ranges, term)) for term, ranges in inverses]
    products = [place for place in placed(goal.show) if place[0].op == "Kron"]
    for (whole, ranges), (part, _) in permutations(products if goal.show.op == "same" else (), 2):
        if whole.args[2] is part.args[2] and any(
            other.args[2:] == (part.args[3] + 1, whole.args[3]) for other, _ in products
        ):
            found.append(("Kronecker product in two", (whole, part.args[3]), ranges))
    return list(dict.fromkeys(found))


def _halves(matrix: Term) -> list[tuple[Term, Term]]:
    """The ways to read a sum or product as one of two parts."""
    op, args = matrix.op, matrix.args
    cuts = range(1, len(args)) if op == "times" or len(args) <= 3 else (len(args) - 1,)
    return [(joined(op, args[:cut]), joined(op, args[cut:])) for cut in cuts]


class Instances:
    """Collects instances by following the shape of the goal's matrices."""

    def __init__(self, goal: Goal, equations: Sequence[Term], indices: Sequence[Term]) -> None:
        self.goal = goal
        self.normal = MatrixNormalizer(normalizer(without_matrices(goal.given)), equations, indices)
        self.plain = MatrixNormalizer(self.normal.scalars)
        self.places = list(dict.fromkeys(placed(goal.show, *goal.given)))
        self.ops = {term.op for term, _ in self.places}
        self.asserted = [place for place in asserted(goal.given) if has_matrices(place[0])]
        self.found: dict[Instance, None] = {}
        self.visited: dict[tuple[str, Term, Ranges], None] = {}

    def chosen(self, effort: int) -> tuple[Instance, ...]:
        """From effort 0 to 3: signs; the goal's own structure; the hypotheses'; Gram matrices."""
        for term, ranges in self.places:
            if term.op in _KINDS and term.args[0].op != "matrix":
                self.add("square of a norm", ranges, *term.args)
        own = set(placed(self.goal.show))
        for term, ranges in self.places:
            if effort >= (1 if (term, ranges) in own else 2) or term is self.goal.show:
                self._follow(term, ranges)
        if effort >= 1:
            self._relate()
        if effort >= 2:
            self._gram(triples=effort >= 3)
        return tuple(self.found)[:MAX_INSTANCES]

    def add(self, name: str, ranges: Ranges, *values: Term) -> None:
        self.found[name, values, needed(ranges, *values)] = None

    def _facts(self, op: str) -> list[Place]:
        return [place for place in self.asserted if place[0].op == op]

    def _follow(self, term: Term, ranges: Ranges) -> None:
        op, args = term.op, term.args
        if op in ("norm", "spectral_norm", "rank", "det", "psd", "unit_columns", "nonzeros"):
            self.visit(op, args[0], ranges)
        elif op == "inner":
            self._inner(*args, ranges)
        elif op == "trace":
            self._trace(args[0], ranges)
        elif op == "entry":
            left, right = (
                apply("basis", *pair) for pair in zip(shape(args[0]), args[1:], strict=True)
            )
            self._inner(left, times(args[0], right), ranges)
        elif op == "same" and term is self.goal.show:
            if args[0].op == args[1].op == "Kron":
                self.add("factor by factor", ranges, *args)
            if self.ops & {"norm", "inner", "trace", "spectral_norm", "rank"} or len(self.asserted):
                self.add("zero norm", ranges, args[0] - args[1])
        elif op in ("Sum", "All"):
            self._by_parts(term, ranges)

    def _inner(self, left: Term, right: Term, ranges: Ranges) -> None:
        if left is right:
            self.add("square of a norm", ranges, left)
        else:
            self.add("Cauchy-Schwarz", ranges, left, right)
        self.visit("norm", left, ranges)
        self.visit("norm", right, ranges)
        if self._facts("psd") or "spectral_norm" in self.ops:
            self._trace(times(transpose(left), right), ranges, by_norms=False)

    def _trace(self, matrix: Term, ranges: Ranges, *, by_norms: bool = True) -> None:
        if "rank" in self.ops and "spectral_norm" in self.ops:
            self.add("trace by rank", ranges, matrix)
            self.visit("rank", matrix, ranges)
            self.visit("spectral_norm", matrix, ranges)
        if matrix.op == "scale":
            self._trace(matrix.args[1], ranges)
        for left, right in _halves(matrix) if matrix.op == "times" else ():
            if by_norms and self.ops & {"norm", "inner", "spectral_norm"}:
                self._inner(transpose(left), right, ranges)
        word = matrix.args if matrix.op == "times" else ()
        for start, factor in enumerate(word):
            rest = times(*word[start + 1 :], *word[:start])
            if rows(factor) is columns(factor) and (
                self._facts("psd") or "spectral_norm" in self.ops
            ):
                self.add("trace by spectral norm", ranges, rest, factor)
                self.add("semidefinite trace", ranges, rest, factor)
                self.visit("psd", rest, ranges)
                self.visit("psd", factor, ranges)
                if "spectral_norm" in self.ops:
                    self.add("trace by spectral norm", ranges, factor, rest)
                for fact, _ in self._facts("psd"):
                    if factor in subterms(fact) and shape(fact.args[0]) == shape(factor):
                        self.add("semidefinite trace", ranges, rest, fact.args[0])

    def _by_parts(self, total: Term, ranges: Ranges) -> None:
        """A sum over columns or entries may be an inner product or a trace."""
        parts = [
            x for x in subterms(total.args[0], under_binders=True) if x.op in ("column", "entry")
        ]
        for first, second in product(
            [x for x in parts if total.args[1] not in x.args[0].free], repeat=2
        ):
            left, right = first.args[0], second.args[0]
            if first.op == second.op and shape(left) == shape(right):
                self.add(
                    "by columns" if first.op == "column" else "by entries", ranges, left, right
                )
            if (
                first.op == "entry"
                and first.args[1] is first.args[2]
                and rows(left) is columns(left)
            ):
                self.add("by the diagonal", ranges, left)

    def visit(self, op: str, matrix: Term, ranges: Ranges) -> None:
        """Add what relates this measure of a matrix to the measures of its parts."""
        ranges = needed(ranges, matrix)
        if (op, matrix, ranges) in self.visited or len(self.found) > MAX_INSTANCES:
            return
        self.visited[op, matrix, ranges] = None
        rule = {"rank": self._rank, "det": self._det, "psd": self._psd, "unit_columns": self._unit}
        if op in _KINDS:
            self._norm(op, matrix, ranges)
        elif op in rule:
            rule[op](matrix, ranges)
        elif matrix.op in ("plus", "scale"):
            name = "nonzeros of a sum" if matrix.op == "plus" else "nonzeros of a multiple"
            self.add(
                name, ranges, *(_halves(matrix)[0] if matrix.op == "plus" else matrix.args[::-1])
            )
        for part in self._parts(op, matrix):
            inside = (*ranges, matrix.args[1:]) if matrix.op in BINDERS else ranges
            self.visit(op, part, inside)
        if (
            not ranges
            and matrix.op in ("plus", "matrix")
            and self.normal.of(matrix).keys() != self._spelt(matrix)
        ):
            self.visit(op, self.normal.tidy(matrix), ranges)

    def _spelt(self, matrix: Term) -> set[tuple[Term, ...]]:
        """The words of the summands, if no summand is itself a sum."""
        forms = [self.plain.of(part) for part in (matrix.args if matrix.op == "plus" else [matrix])]
        return {word for form in forms for word in form if len(form) == 1}

    def _parts(self, op: str, matrix: Term) -> list[Term]:
        if matrix.op in ("matrix", "meet", "vec", "column"):
            return []
        if matrix.op in ("plus", "times", "hstack", "khatri_rao"):
            parts = [half for halves in _halves(matrix) for half in halves]
        else:
            parts = [arg for arg in matrix.args if arg.sort == "matrix"]
        if op in ("det", "psd"):
            return [part for part in parts if rows(part) is columns(part)]
        return [] if matrix.op == "inverse" else parts

    def _norm(self, op: str, matrix: Term, ranges: Ranges) -> None:
        kind = _KINDS[op]
        if matrix.op in ("plus", "MatrixSum"):
            self.add("square of a norm", ranges, matrix)
        if op == "spectral_norm" and ONE not in shape(matrix):
            if "norm" in self.ops or self._facts("unit_columns"):
                self.add("spectral below Frobenius", ranges, matrix)
            self._by_order(matrix, ranges)
        if op == "norm" and "rank" in self.ops and "spectral_norm" in self.ops:
            self.add("Frobenius by rank", ranges, matrix)
            self.visit("rank", matrix, ranges)
        if matrix.op in ("MatrixSum", "KhatriRao"):
            name = "triangle" if matrix.op == "MatrixSum" else "Khatri-Rao"
            self.add(f"{name} over k, {kind}", ranges, matrix)
        for left, right in _halves(matrix) if matrix.op in ("plus", "khatri_rao", "times") else ():
            if matrix.op == "times":
                self._product(op, left, right, ranges)
            else:
                self.add(
                    f"{'triangle' if matrix.op == 'plus' else 'Khatri-Rao'}, {kind}",
                    ranges,
                    left,
                    right,
                )
            if left.op == "inverse" and (-right).op == "inverse" and matrix.op == "plus":
                self.add("inverse perturbation", ranges, *left.args, *(-right).args)
        if matrix.op == "column":
            self._product(
                op, matrix.args[0], apply("basis", columns(matrix.args[0]), matrix.args[1]), ranges
            )
        if matrix.op == "inverse":
            self._bounded_below(matrix.args[0], ranges)
        if self._facts("selection") or self._facts("unit_columns"):
            if matrix.op in ("times", "matrix", "kron", "Kron") and self._has_unit_parts(matrix):
                self.add("norm of unit columns", ranges, matrix)
                self.visit("unit_columns", matrix, ranges)

    def _has_unit_parts(self, matrix: Term) -> bool:
        known = {
            x
            for op in ("selection", "unit_columns")
            for fact, _ in self._facts(op)
            for x in fact.free
        }
        return all(x in known for x in matrix.free if x.sort == "matrix")

    def _product(self, op: str, left: Term, right: Term, ranges: Ranges) -> None:
        self.add(f"left factor, {_KINDS[op]}", ranges, left, right)
        self.visit("spectral_norm", left, ranges)
        if op == "norm" and ONE not in shape(right):
            self.add("right factor, Frobenius", ranges, left, right)
            self.visit("spectral_norm", right, ranges)
        if (
            op == "spectral_norm"
            and not self.plain.of(transpose(left)).keys() ^ self.plain.of(right).keys()
        ):
            self.add("norm of a Gram matrix", ranges, right)
        for fact, _ in self._facts("rip"):
            if fact.args[0].args[:1] == left.args[:1]:
                slack, sparsity = fact.args[2], fact.args[1]
                name = (
                    "isometry on a selection" if self._facts("selection") else "restricted isometry"
                )
                self.add(name, ranges, left, right, slack, sparsity)
                self.visit("nonzeros", right, ranges)

    def _identity_part(self, matrix: Term) -> Term:
        """The coefficient of the identity in a sum."""
        form = self.plain.of(matrix)
        return next((value for word, value in form.items() if word[0].op == "Identity"), ZERO)

    def _by_order(self, matrix: Term, ranges: Ranges) -> None:
        """Bounds on a spectral norm from equations on its Gram matrix, and from the order."""
        mentions = [
            f
            for op in ("same", "psd")
            for f, _ in self._facts(op)
            if f.free & matrix.free - rows(matrix).free - columns(matrix).free
        ]
        if mentions and matrix.op != "times":
            self.add("norm of a Gram matrix", ranges, matrix)
            if any(fact.op == "same" for fact in mentions):
                self.add("norm of a Gram matrix", ranges, transpose(matrix))
        bounds = [self._identity_part(fact.args[0]) for fact in mentions if fact.op == "psd"]
        show = self.goal.show
        if (
            bounds
            and show.op in ("<=", ">=")
            and not has_matrices(side := show.args[show.op == "<="])
        ):
            bounds.append(side)
        for bound in dict.fromkeys(x for x in bounds if x is not ZERO):
            squares = [
                times(transpose(matrix), matrix),
                *[matrix] * (rows(matrix) is columns(matrix)),
            ]
            for square in squares:
                self.add("norm by order", ranges, square, bound)
                for side in (square, -square):
                    self.visit("psd", bound * apply("Identity", rows(square)) + side, ranges)

    def _bounded_below(self, matrix: Term, ranges: Ranges) -> None:
        own = self._identity_part(self.normal.tidy(matrix) if not ranges else matrix)
        given = (-self._identity_part(fact.args[0]) for fact, _ in self._facts("psd"))
        for bound in dict.fromkeys(x for x in (own, *given) if x is not ZERO):
            self.add("bounded below", ranges, matrix, bound)
            self.visit("psd", matrix - bound * apply("Identity", rows(matrix)), ranges)

    def _rank(self, matrix: Term, ranges: Ranges) -> None:
        self.add("rank by shape", ranges, matrix)
        if "det" in self.ops and rows(matrix) is columns(matrix):
            self.add("full rank", ranges, matrix)
        if "norm" in self.ops or "not" in self.ops:
            self.add("rank zero", ranges, matrix)
            self.add("zero norm", ranges, matrix)
        if any(matrix.free & fact.free for fact, _ in self._facts("same")):
            self.add("rank of a Gram matrix", ranges, matrix)
        if matrix.op == "MatrixSum":
            self.add("rank over k", ranges, matrix)
        if matrix.op not in ("plus", "times", "hstack", "meet") or len(matrix.args) < 2:
            return
        for left, right in _halves(matrix):
            if matrix.op in ("hstack", "meet"):
                self.add("dimension formula", ranges, left, right)
                self.add("rank of an intersection", ranges, left, right)
                self.add("rank by shape", ranges, apply("hstack", left, right))
                self.visit("rank", left, ranges)
                self.visit("rank", right, ranges)
            elif matrix.op == "times":
                self.add("rank of a product", ranges, left, right)
                self.add("rank of a Gram matrix", ranges, right)
            else:
                self.add("rank of a sum", ranges, left, right)
                if "hstack" in self.ops:
                    self.add("rank of a span", ranges, left, right)
        if matrix.op == "hstack":
            self.add("rank of a Gram matrix", ranges, transpose(matrix))

    def _det(self, matrix: Term, ranges: Ranges) -> None:
        if "rank" in self.ops or self._facts("same"):
            self.add("full rank", ranges, matrix)
            self.visit("rank", matrix, ranges)
        self._bounded_below(matrix, ranges)
        if matrix.op == "scale":
            self.add("determinant of a multiple", ranges, *matrix.args[::-1])
        elif matrix.op == "inverse":
            self.add("determinant of an inverse", ranges, *matrix.args)
        for left, right in _halves(matrix) if matrix.op in ("times", "kron", "plus") else ():
            if matrix.op != "plus" and rows(left) is columns(left):
                kind = "product" if matrix.op == "times" else "Kronecker product"
                self.add(f"determinant of a {kind}", ranges, left, right)
            for part in (left, right) if matrix.op == "plus" else ():
                for halves in _halves(part) if part.op == "times" else ():
                    self.add("Sylvester's determinant", ranges, *halves)
        if rows(matrix) is columns(matrix) and self._facts("same"):
            self.add("determinant of a product", ranges, transpose(matrix), matrix)

    def _psd(self, matrix: Term, ranges: Ranges) -> None:
        op, args = matrix.op, matrix.args
        if op == "plus":
            for halves in _halves(matrix):
                if all(rows(half) is columns(half) for half in halves):
                    self.add("semidefinite sum", ranges, *halves)
        elif op == "scale":
            self.add("semidefinite multiple", ranges, *args[::-1])
        elif op == "kron" and all(rows(part) is columns(part) for part in args):
            self.add("semidefinite Kronecker product", ranges, *_halves(matrix)[0])
        elif op in ("Kron", "MatrixSum") and rows(args[0]) is columns(args[0]):
            self.add(
                f"semidefinite {'sum' if op == 'MatrixSum' else 'Kronecker product'} over k",
                ranges,
                matrix,
            )
        elif op == "inverse":
            self.add("semidefinite inverse", ranges, *args)
        elif op in ("Identity", "Zero", "meet"):
            self.add("Gram matrix", ranges, matrix)
        elif op == "times":
            half = len(args) // 2
            if len(args) % 2 == 0:
                self.add("Gram matrix", ranges, times(*args[half:]))
            elif rows(args[half]) is columns(args[half]):
                self.add("congruence", ranges, args[half], times(*args[half + 1 :]))
                self.visit("psd", args[half], ranges)
            if len(args) == 2 and rows(args[0]) is columns(args[0]) and self._facts("psd"):
                self.add("commuting product", ranges, *args)
        if (
            op == "plus"
            and (bound := self._identity_part(matrix)) is not ZERO
            and "spectral_norm" in self.ops
        ):
            rest = self.plain.tidy(bound * apply("Identity", rows(matrix)) - matrix)
            self.add("below its norm", ranges, rest, bound)
            if rest.op == "times" and len(rest.args) % 2 == 0:
                self.add("norm of a Gram matrix", ranges, times(*rest.args[len(rest.args) // 2 :]))

    def _unit(self, matrix: Term, ranges: Ranges) -> None:
        if matrix.op == "kron":
            self.add("unit Kronecker product", ranges, *_halves(matrix)[0])
        elif matrix.op == "Kron":
            self.add("unit product over k", ranges, matrix)
        elif matrix.op == "times" and self._facts("selection"):
            self.add("selected columns", ranges, *_halves(matrix)[-1])
        elif self._facts("selection"):
            self.add("selection", ranges, matrix)

    def _core(self, matrix: Term) -> Term:
        return self.normal.primitive(matrix)[1]

    def _relate(self) -> None:
        """Find a matrix of the goal that is a sum or a product of others."""
        for op in ("norm", "spectral_norm", "rank"):
            related = [x.args[0] for x, ranges in self.places if x.op == op and not ranges]
            related = list(dict.fromkeys(related))[:_MAX_RELATED]
            cores = set(map(self._core, related))
            for count in (2, 3):
                for first, *others in combinations(related, count):
                    if all(shape(other) == shape(first) for other in others):
                        for signs in product((1, -1), repeat=count - 1):
                            parts = [first, *map(Term.__mul__, others, signs)]
                            if self._core(joined("plus", parts)) in cores:
                                self._split_sum(op, parts)
            factors = [
                x.args[0] for x, ranges in self.places if x.op == "spectral_norm" and not ranges
            ]
            for left, right in (
                product(dict.fromkeys(factors + related), related) if op != "rank" else ()
            ):
                for factor in (left, transpose(left)):
                    if columns(factor) is rows(right) and self._core(times(factor, right)) in cores:
                        self._product(op, factor, right, ())
        if self.goal.show.op == "psd":
            self._by_difference(self.goal.show.args[0], 2)

    def _split_sum(self, op: str, parts: list[Term]) -> None:
        name = "rank of a sum" if op == "rank" else f"triangle, {_KINDS[op]}"
        for cut in range(1, len(parts)):
            self.add(name, (), joined("plus", parts[:cut]), parts[cut])

    def _by_difference(self, matrix: Term, depth: int) -> None:
        """A matrix may be semidefinite as a hypothesis plus a remainder."""
        known = [fact.args[0] for fact, ranges in self._facts("psd") if not ranges]
        for part in known if depth else ():
            if shape(part) == shape(matrix):
                rest = self.normal.tidy(matrix - part)
                self.add("semidefinite sum", (), part, rest)
                self.visit("psd", rest, ())
                self._by_difference(rest, depth - 1)

    def _gram(self, *, triples: bool) -> None:
        """What holds of the inner products of any vectors, for the words in the goal's norms."""
        vectors: dict[Place, None] = {}
        for term, ranges in self.places:
            parts = term.args if term.op in ("norm", "inner") else ()
            if term.op == "trace" and term.args[0].op == "times":
                parts = (transpose(term.args[0].args[0]), times(*term.args[0].args[1:]))
            for part in parts:
                words = (self.plain if ranges else self.normal).of(part)
                vectors |= {(times(*word), needed(ranges, *word)): None for word in words}
        for group in combinations(list(vectors)[:_MAX_RELATED], 3 if triples else 2):
            matrices, ranges = [x for x, _ in group], max((r for _, r in group), key=len)
            if len(set(map(shape, matrices))) > 1 or any(r and r != ranges for _, r in group):
                continue
            if triples:
                self.add("Gram determinant", ranges, *matrices)
            else:
                self.add("Cauchy-Schwarz", ranges, *matrices)
        if triples:
            self._gram(triples=False)
