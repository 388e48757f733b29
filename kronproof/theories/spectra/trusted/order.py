"""Axioms on definite matrices: their order, inverses, roots, powers and determinants."""

from kronproof.theories.spectra.trusted.chapters import (
    BHATIA,
    EQUATIONS,
    EXPANSIONS,
    HORN_AND_JOHNSON,
    adder,
)

add, add_on_roots = adder(HORN_AND_JOHNSON), adder(BHATIA)
equation, expansion = adder(HORN_AND_JOHNSON, EQUATIONS), adder(HORN_AND_JOHNSON, EXPANSIONS)

_BOTH, _DEFINITE = "psd(A) and psd(B)", "pd(A) and pd(B)"
_WEIGHTS = "0 <= c <= 1"

# What is definite
add("definite", "psd(A) and det(A) > 0", "pd(A)", on="det(A)")
add("definite if invertible", "pd(A)", "psd(A) and det(A) != 0")
add("definite identity", "pd(Identity(n))")
add("definite sum", "pd(A + B)", "pd(A) and psd(B)")
add("definite multiple", "pd(c*A)", "pd(A) and c > 0")
add("definite inverse", "pd(inverse(A))", "pd(A)")
add("definite root", "pd(sqrtm(A))", "pd(A)")
add("definite power", "pd(A^k)", "pd(A) and k >= 0")
add("definite congruence", "pd(U.T*A*U)", "pd(A) and rank(U) == p")
add("definite Kronecker product", "pd(kron(A, D))", "pd(A) and pd(D)")
add("definite Hadamard product", "pd(hadamard(A, B))", _DEFINITE)
add("semidefinite root", "psd(sqrtm(A))")
add("semidefinite power", "psd(A^k)", "psd(A)")
add("Schur's product theorem", "psd(hadamard(A, B))", _BOTH)
add("semidefinite diagonal", "psd(diag(x))", "All(x[j] >= 0, (j, 1, n))", on="diag(x)")
add("definite diagonal", "pd(diag(x))", "All(x[j] > 0, (j, 1, n))", on="diag(x)")
add(
    "Laplacian", "psd(diag(A*ones(n)) - A)",
    "symmetric(A) and All(All(A[i, j] >= 0, (j, 1, n)), (i, 1, n))", on="diag(A*ones(n))",
)  # fmt: skip
add(
    "definite form", "trace(U.T*A*U) > 0 or U == 0 and norm(U) == 0",
    "pd(A)", on="trace(U.T*A*U)",
)  # fmt: skip
add(
    "Neumann's bound",
    "det(A + B) != 0 and spectral_norm(inverse(A + B))*(1 - spectral_norm(inverse(A)*B))"
    " <= spectral_norm(inverse(A))",
    "det(A) != 0 and spectral_norm(inverse(A)*B) < 1", on="det(A + B); spectral_norm(C)",
)  # fmt: skip

# Blocks
_BLOCKS, _COMPLEMENT = "vstack(hstack(A, U), hstack(U.T, D))", "D - U.T*inverse(A)*U"
for _kind in ("psd", "pd"):
    add(
        f"Schur's complement, {_kind}",
        f"{_kind}({_BLOCKS}) and {_kind}({_COMPLEMENT})"
        f" or not {_kind}({_BLOCKS}) and not {_kind}({_COMPLEMENT})",
        "pd(A)",
        on=_BLOCKS,
    )
add(
    "Schur's determinant",
    "det(vstack(hstack(A, U), hstack(W, D))) == det(A)*det(D - W*inverse(A)*U)",
    "det(A) != 0", on="det(vstack(hstack(A, U), hstack(W, D)))",
)  # fmt: skip
add(
    "Fischer's inequality", f"det({_BLOCKS}) <= det(A)*det(D)",
    f"psd({_BLOCKS})", on=f"det({_BLOCKS})",
)  # fmt: skip
add(
    "a downdate of rank one",
    "psd(A - x*x.T) and x.T*inverse(A)*x <= 1 or not psd(A - x*x.T) and x.T*inverse(A)*x > 1",
    "pd(A)", on="trace(x.T*inverse(A)*x)",
)  # fmt: skip

# Inverses
add(
    "the inverse reverses the order", "psd(inverse(A) - inverse(A + B))",
    "pd(A) and psd(B)", on="inverse(A + B)",
)  # fmt: skip
add(
    "the inverse is convex", "psd(c*inverse(A) + (1 - c)*inverse(B) - inverse(c*A + (1 - c)*B))",
    f"{_DEFINITE} and {_WEIGHTS}", on="inverse(A); inverse(B); inverse(c*A + (1 - c)*B)",
)  # fmt: skip
add(
    "dual Cauchy-Schwarz", "inner(U, V)^2 <= trace(U.T*A*U)*trace(V.T*inverse(A)*V)",
    "pd(A)", on="trace(V.T*inverse(A)*V); trace(U.T*A*U)",
)  # fmt: skip
add(
    "Kantorovich's inequality",
    "4*lambda_max(A)*lambda_min(A)*(x.T*A*x)*(x.T*inverse(A)*x)"
    " <= (lambda_max(A) + lambda_min(A))^2*norm(x)^4",
    "pd(A)", on="trace(x.T*inverse(A)*x); trace(x.T*A*x)",
)  # fmt: skip
add("cancelling invertible factors", "U == V", "det(A) != 0 and det(D) != 0 and A*U*D == A*V*D")
expansion(
    "Sherman-Morrison",
    "inverse(A + x*y.T) == inverse(A) - (inverse(A)*x*y.T*inverse(A))/(1 + y.T*inverse(A)*x)"
    " and 1 + y.T*inverse(A)*x != 0",
    "det(A) != 0 and det(A + x*y.T) != 0", on="inverse(A + x*y.T)",
)  # fmt: skip
expansion(
    "Woodbury",
    "inverse(A + U*D*W)"
    " == inverse(A) - inverse(A)*U*inverse(inverse(D) + W*inverse(A)*U)*W*inverse(A)",
    "det(A) != 0 and det(D) != 0 and det(A + U*D*W) != 0", on="inverse(A + U*D*W)",
)  # fmt: skip

# Roots and powers
equation(
    "square of a root", "sqrtm(A)*sqrtm(A) == A and sqrtm(A)*A == A*sqrtm(A)",
    "psd(A)", on="sqrtm(A)",
)  # fmt: skip
_ROOT = "inverse(sqrtm(A))"
equation(
    "inverse root",
    f"{_ROOT}*{_ROOT} == inverse(A) and {_ROOT}*A == sqrtm(A) and sqrtm(A)*inverse(A) == {_ROOT}",
    "pd(A)", on="sqrtm(A)",
)  # fmt: skip
equation("root of an inverse", f"sqrtm(inverse(A)) == {_ROOT}", "pd(A)", on="sqrtm(inverse(A))")
equation("root of a square", "sqrtm(A*A) == A", "psd(A)", on="sqrtm(A*A)")
equation("root of a multiple", "sqrtm(c*A) == sqrt(c)*sqrtm(A)", "c >= 0", on="sqrtm(c*A)")
equation("powers commute", "A^k*A == A*A^k", on="A^k")
equation("adding exponents", "A^(i + j) == A^i*A^j", "i >= 0 and j >= 0", on="A^i; A^j; A^(i + j)")
add("the root is unique", "sqrtm(A) == B", "psd(B) and B*B == A")
add_on_roots("the root keeps the order", "psd(sqrtm(A + B) - sqrtm(A))", _BOTH, on="sqrtm(A + B)")
add_on_roots(
    "the root is concave", "psd(sqrtm(c*A + (1 - c)*B) - c*sqrtm(A) - (1 - c)*sqrtm(B))",
    f"{_BOTH} and {_WEIGHTS}", on="sqrtm(A); sqrtm(B); sqrtm(c*A + (1 - c)*B)",
)  # fmt: skip
add_on_roots(
    "Rotfel'd's inequality", "trace(sqrtm(A + B)) <= trace(sqrtm(A)) + trace(sqrtm(B))",
    _BOTH, on="trace(sqrtm(A + B))",
)  # fmt: skip
_ROOTS = "sqrtm(A); sqrtm(B)"
add_on_roots(
    "Powers-Størmer", "norm(sqrtm(A) - sqrtm(B))^2 <= nuclear_norm(A - B)", _BOTH, on=_ROOTS
)
add_on_roots(
    "Ando's inequality for roots", "spectral_norm(sqrtm(A) - sqrtm(B))^2 <= spectral_norm(A - B)",
    _BOTH, on=_ROOTS,
)  # fmt: skip
for _kind, _norm in {"Frobenius": "norm", "spectral": "spectral_norm"}.items():
    add_on_roots(
        f"van Hemmen-Ando, {_kind}",
        f"(sqrt(lambda_min(A)) + sqrt(lambda_min(B)))*{_norm}(sqrtm(A) - sqrtm(B))"
        f" <= {_norm}(A - B)",
        _BOTH,
        on=f"{_ROOTS}; {_norm}(A - B)",
    )
add_on_roots(
    "fidelity",
    "trace(sqrtm(sqrtm(A)*B*sqrtm(A))) == nuclear_norm(sqrtm(A)*sqrtm(B))"
    " and trace(sqrtm(A)*sqrtm(B)) <= nuclear_norm(sqrtm(A)*sqrtm(B))"
    " and nuclear_norm(sqrtm(A)*sqrtm(B))^2 <= trace(A)*trace(B)",
    _BOTH, on="trace(sqrtm(sqrtm(A)*B*sqrtm(A)))",
)  # fmt: skip

# Determinants
add("determinant of a root", "det(sqrtm(A)) == sqrt(det(A))", "psd(A)", on="det(sqrtm(A))")
add("determinant of a power", "det(A^k) == det(A)^k", "k >= 0", on="det(A^k)")
equation("counts of a selection", "diag(U*ones(p)) == U*U.T", "selection(U)", on="diag(U*ones(p))")
add("diagonal determinant", "det(diag(x)) == Product(x[j], (j, 1, n))", on="det(diag(x))")
add(
    "the determinant lemma", "det(A + U*W) == det(A)*det(Identity(p) + W*inverse(A)*U)",
    "det(A) != 0", on="det(A + U*W)",
)  # fmt: skip
add(
    "superadditive determinant", "det(A + B) >= det(A) + det(B) and det(B) >= 0",
    _BOTH, on="det(A + B)",
)  # fmt: skip
add(
    "Minkowski's determinant inequality", "det(A + B)^(1/n) >= det(A)^(1/n) + det(B)^(1/n)",
    _BOTH, on="det(A + B); det(A)^c",
)  # fmt: skip
add(
    "submodular determinant", "det(A + B + C)*det(A) <= det(A + B)*det(A + C)",
    f"{_BOTH} and psd(C)", on="det(A + B); det(A + C); det(A + B + C)",
)  # fmt: skip
add(
    "log det is submodular",
    "log(det(A + B + C)) + log(det(A)) <= log(det(A + B)) + log(det(A + C))",
    "pd(A) and psd(B) and psd(C)", on="det(A + B); det(A + C); det(A + B + C)",
)  # fmt: skip
add(
    "determinants by a trace", "det(A)*det(B) <= (trace(A*B)/n)^n",
    _BOTH, on="det(A); det(B); trace(A*B)",
)  # fmt: skip
add(
    "the tangent of log det", "log(det(A)) <= log(det(B)) + trace(inverse(B)*A) - n",
    _DEFINITE, on="det(A); det(B)",
)  # fmt: skip
add(
    "log det is concave", "log(det(c*A + (1 - c)*B)) >= c*log(det(A)) + (1 - c)*log(det(B))",
    f"{_DEFINITE} and {_WEIGHTS}", on="det(A); det(B); det(c*A + (1 - c)*B)",
)  # fmt: skip
add(
    "log det of a multiple", "log(det(c*A)) == n*log(c) + log(det(A))",
    "pd(A) and c > 0", on="det(c*A)",
)  # fmt: skip
add("Hadamard's inequality", "det(A) <= Product(A[j, j], (j, 1, n))", "psd(A)", on="det(A)")
add(
    "Hadamard's inequality by columns", "Abs(det(A)) <= Product(norm(column(A, j)), (j, 1, n))",
    on="det(A)",
)  # fmt: skip
add(
    "Oppenheim's inequality", "det(hadamard(A, B)) >= det(A)*det(B)",
    _BOTH, on="det(hadamard(A, B))",
)  # fmt: skip
