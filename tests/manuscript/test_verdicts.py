"""What is proved, what is flagged, and what must be neither."""

import json

import pytest
from click.testing import CliRunner

from kronproof.audit.sources import load_papers
from kronproof.cli.group import kronproof
from kronproof.kernel.verdict import replay


@pytest.mark.parametrize(
    "body",
    [
        r"\[ (a \oplus b)(1 + c) \le (a \oplus b) c + (a \oplus b) \]",
        r"\[ \sum_{k \in S} (c a_k + b_k) = c \sum_{j \in S} a_j + \sum_{k \in S} b_k \]",
        r"\[ \sum_{t=1}^T (x_{t+1} - x_t) = x_{T+1} - x_1 \]",
        r"\[ \sum_{(i,j) \in M} a_i + b_j = \sum_{(i,j) \in M} (b_j + a_i) \]",
        r"\[ \E[c X + Y] = c \E[X] + \E[Y] \]",
        r"\[ \int (f + 2g) \, d\mu = \int f \, d\mu + 2 \int g \, d\mu \]",
        r"\[ \|x - y\|^2 = \|x\|^2 - 2 \langle x, y \rangle + \|y\|^2 \]",
        r"\[ f(x + t(y - x)) + t = f((1 - t)x + t y) + t \]",
        r"Define $g(x) := x^2 + 1$. Then \[ g(a + b) \ge 1 \]",
        r"Suppose $a_i \le 1$. Then \[ \sum_{i=1}^n a_i \le n \]",
        r"Let $f$ be convex. Then \[ f(x) - f(z) \le \langle \nabla f(x), x - z \rangle \]",
        r"The entropy obeys \[ H(X, Y) \le H(X) + H(Y) \]",
        r"\[ 3n + 5 = O(n) \]",
        r"It is updated by $z_t = z_{t-1} - g_t$. So \[ z_{k+1} + g_{k+1} = z_k \]",
        r"For all $x$, $h(x) \le 2$. So \[ h(a) + h(b) \le 4 \]",
        r"Let $f$ be $G$-Lipschitz. Then \[ f(a) - f(b) \le G \|b - a\| \]",
        r"Pick $u$ such that $u \le v + w$. Then \[ u - w \le v \]",
        r"Let $h(x) = x \log x$. Then \[ h''(y) = 1/y \]",
        r"\[ \frac{d}{dx} (x e^{ax}) = (1 + ax) e^{ax} \]",
        r"\[ \E[\E[X \mid Y] + Z] = \E[X] + \E[Z] \]",
        r"The entropy obeys \[ H(X, X + Y) = H(X, Y) \]",
        r"\[ \underbrace{a b}_{\le 1} + c \le 1 + c \]",
        r"\[ \int_{t=0}^{1} 2 a t \, dt = a \]",
        r"\[ \frac{(2v)^\top A v}{v^\top v} = 2 \frac{v^\top A v}{v^\top v} \]",
        r"\[ \sum_{\mathbf{x} \in S} 2 g(\mathbf{x}) = 2 \sum_{\mathbf{y} \in S} g(\mathbf{y}) \]",
        r"\[ -\min_w g(w) + h(w_t) = h(w_t) - \min_w g(w) \]",
        r"We get \[ y_{t+1} = x_t - g_t. \] So \[ x_s - y_{s+1} = g_s \]",
        r"\[ a p^2 = a \quad \text{($p^2 = 1$)} \]",
        r"\[ \sum_{k=0}^{n-1} \E[f(w_k) - f(w_{k+1})] = \E[f(w_0) - f(w_n)] \]",
        r"We get \[ \E_k[D_{k+1}] \le D_k - a G_k. \] So \[ a \E[G_k] \le \E[D_k - D_{k+1}] \]",
        r"\[ \operatorname{Cov}(X, Y) = \E[X Y] - \E[X] \E[Y] \]",
        r"Suppose $s_r \le 2^{-r}$. Then \[ \sum_{r=1}^\infty s_r \le \sum_{r \ge 1} 2^{-r} \]",
        r"\[ \|u + v\|_{\mathcal{H}} \le \|u\|_{\mathcal{H}} + \|-v\|_{\mathcal{H}} \]",
        r"\[ \|\mathbf{S}^{1/2} \mathbf{x}\|^2 = \mathbf{x}^\top \mathbf{S} \mathbf{x} \]",
        r"\[ \mathbf{c}(e) + \mathbf{f}(e)^2 \ge \mathbf{c}(e) \]",
        r"\[ \limsup_n \bigcup_{x} \{ a_n + x - x \} = \limsup_n \bigcup_{x} \{ a_n \} \]",
        r"\[ L(a) + L(b) \le 2 \sup_{w \in W} L(w) \]",
        r"Let $f$ be $L$-smooth. Then \[ f(w) - f(w^*) \le \frac{L}{2} \|w - w^*\|^2 \]",
        r"By the convexity of $f$, \[ f(\E[X]) \le \E[f(X)] \]",
        r"Let $g$ be concave. Then \[ g(x/2 + y/2) \ge g(x)/2 + g(y)/2 \]",
        r"We get \[ d_{t+1} \le (1 - a) d_t. \] So \[ d_T \le (1 - a)^T d_0 \]",
        r"Suppose $g(t) \le L t$. Then \[ \int_0^1 g(t) dt \le \int_0^1 L t dt \]",
        r"Suppose $\|u\|, \|v\| \le R$. Then \[ \|u\| + \|v\| \le 2 R \]",
        r"Let $d(x_1, x_2) := x_1 - 2 x_2$. Then \[ d(a, b) + 2 b = a \]",
        r"If $q > 0$, we get \[ a \le b + c. \] Hence \[ a - c \le b \]",
        r"\[ \Pr[A] \le \Pr[A \cap B] + \Pr[B^c] \]",
        r"\[ \Pr[\exists i \in [n] : X_i > t] \le \sum_{i \le n} \Pr[X_i > t] \]",
        r"\[ \|x - y\|^2 = \sum_{i=1}^d x_i^2 - 2 \langle x, y \rangle + \sum_{i=1}^d y_i^2 \]",
        r"\[ \|x\|_A^2 = x^\top A x \]",
        r"\[ \langle g, x \rangle \le \|g\|_* \|x\| \]",
        r"\[ \|f - g\|_K^2 = \|f\|_K^2 - 2 \langle f, g \rangle_K + \|g\|_K^2 \]",
        r"\[ \E_{x \sim p}[2 f(x)] = 2 \sum_x p(x) f(x) \]",
        r"\[ \Gamma(x + 1) + (x)_+ \ge x \Gamma(x) + (x \wedge 1) \]",
        r"\[ O(n) + O(\log n) = O(n) \]",
        r"\[ 3 n + 1 \lesssim n \]",
        r"\[ \Pr[N \notin \{1, \dots, M\}] \le \Pr[N \le 0] + \Pr[N > M] \]",
        r"\[ \inf \{ 2 g(x) : x \in S \} = 2 \inf \{ g(x) : x \in S \} \]",
        r"Suppose $A^\top = A$. Then \[ x^\top A y = y^\top A x \]",
        r"\[ 1000 \cdot 10\,000 \cdot 0{,}1 = 1{,}000,000 \]",
        r"Entropy counts bits. Thus \[ \log(2n) = \log n + 1 \]",
        r"\begin{algorithm} $x_{t+1} \gets x_t - g_t$ \end{algorithm} \[ x_{s+1} + g_s = x_s \]",
        r"""\begin{lemma}\label{l} Let $a \le b$. Then $p \le q$. \end{lemma}
        \section{Proof of Lemma \ref{l}} We have \[ a - c \le b - c \]""",
        r"""\begin{lemma} We have $N(u) \le M(u)$. \end{lemma} \begin{proof} \end{proof}
        \section{Later} We have \[ N(u) + 1 \le M(u) + 1 \]""",
        r"""\begin{lemma}\label{l} Let $x$ be a point and $f$ a map. Then $N(f(x)) \le N(x)$.
        \end{lemma} By \ref{l}, \[ N(g(2y)) - 1 \le N(2y) \]""",
    ],
)
def test_proved_with_a_certificate(last, body):
    outcome = last(body)
    assert outcome["verdict"] == "proved"
    assert replay(outcome).kind == "proved"


@pytest.mark.parametrize(
    ("body", "assumption"),
    [
        (r"\[ a - \eta b^2 \le a \]", r"\eta > 0"),
        (r"\[ \E[c X] = c \E[X] \]", r"\text{not random: } c"),
        (
            r"Define $f(x) = x$ for $x \ge 0$. Then \[ f(-1) + 1 = 0 \]",
            r"\text{what is said of } x \text{ holds for any } x",
        ),
        (r"Let $u \le v$. Then \[ (1 - a) u \le (1 - a) v \]", "1 - a > 0"),
        (
            r"For all $x \in S$, $h(x) \le 2$. So \[ h(a) \le 2 \]",
            r"\text{what is said of } x \text{ holds for any } x",
        ),
    ],
)
def test_an_assumption_is_listed_only_if_it_is_needed(last, body, assumption):
    assert {*last(body)["assumptions"]} - {r"\text{each term has a mean}"} == {assumption}


@pytest.mark.parametrize(
    ("body", "kind"),
    [
        (r"\[ (a - b)^2 = a^2 + 2ab + b^2 \]", "sign"),
        (r"\[ \frac{n}{3} + n = \frac{5}{3} n \]", "constant"),
        (
            r"\[ \frac{1}{n} \sum_{i=1}^n \frac{a_i}{n} = \frac{1}{n} \sum_{i=1}^n a_i \]",
            "exponent",
        ),
        (r"Let $h(x) = e^{2x}$. Then \[ h'(x) = e^{2x} \]", "constant"),
        (r"This is a contradiction: \[ 0 \le 2(a + b) = 2a + b \]", "constant"),
        (r"\[ p + |a - b| = q + |a + b| \]", "sign"),
        (r"\[ a - (b + c - d) = a - b + c - d \]", "sign"),
        (r"\[ \sum_{i=0}^{n-i} a = n a \]", "limit"),
        (r"\[ p \le q \le r \ge s \]", "relation"),
        (r"Let $f(u) \le g(u)$. Then \[ p \le f(u) \ge g(u) \]", "relation"),
        (r"\[ (a_t + b)^2 = a_t^2 + 2 a_{t+1} b + b^2 \]", "index"),
        (r"\[ p + |a - b^2| \le q + |a - b^2| \le r + |a + b^2| \le s + |a - b^2| \]", "sign"),
        (r"Let $c u = v$ and $p = q$. Then \[ v / p = u / p = c u / q \]", "factor"),
        (
            r"""\[ F(z) = (a + b^2)/(c + d^2) - \log(a b + c d) + 3 a \] \section{Later}
            \[ G = F(z) = (a + b^2)/(c + d^2) + \log(a b + c d) + 3 a \]""",
            "sign",
        ),
        (r"\[ \sum_{k=0}^{n} k = \frac{n \cdot (n-1)}{2} \]", "sign"),
        (r"\[ a^2 + b^2 \le 2ab \]", "relation"),
        (r"\[ 2 (x - y)^\top x = \|x\|^2 + \|x - y\|^2 + \|y\|^2 \]", "sign"),
    ],
)
def test_a_slip_is_suspect_with_a_witness_and_its_correction(last, body, kind):
    outcome = last(body)
    assert (outcome["verdict"], outcome["correction"]["kind"]) == ("suspect", kind)
    assert replay(outcome | {"verdict": "refuted"}).kind == "refuted"


@pytest.mark.parametrize(
    "body",
    [
        r"\[ \eta^2 \le \eta \]",  # a small step is meant
        r"\[ f(x) = f(y) \]",
        r"Since $f$ is even, \[ f(x - y) + c = f(y - x) + c \]",
        r"\[ \log(2n) = \log n + 1 \]",  # to the base 2
        r"\[ 1/3 = 0.33 \]",
        r"This gives the contradiction \[ 1 \le 0 \]",
        r"\[ |A + B| \le |A| + |B| \]",  # false of sumsets
        r"\[ x \le x + y \]",
        r"\[ \E[X^2] = \E[X]^2 \]",
        r"\[ \E[f(X)] = f(\E[X]) \]",
        r"\[ \sum_{k \in S} a_k = \sum_{k \in T} a_k \]",
        r"\[ O(n) - O(n) = 0 \]",
        r"\[ \E[\E[X \mid Y]^2] = \E[X^2] \]",
        r"The entropy obeys \[ H(X + Y, X - Y) = H(X, Y) \]",  # false in characteristic 2
        r"\[ \underbrace{a b}_{= c} = c \]",
        r"\[ \frac{d}{dx} (x y(x)) = y(x) \]",
        r"\[ \operatorname{tr}(c \mathbf{I}) = n c \]",
        r"\[ p - a b c \le q + a b c \]",
        r"\[ \sum_{s \in S} \Pr[X = s] g(s) \ge \min_{s \in S} g(s) \]",
        r"\[ p - f(a) \le p + f(a) \]",
        r"Suppose $c v = -d v$, $c > 0$ and $d > 0$. Then \[ c d v + p v = 2 c d v + q^2 v \]",
        r"Define $x_t := 2 y_t$. Then \[ x_S = 2 y_S \]",
        r"\[ p \le q = a q \]",  # a may be 1
        r"""\begin{lemma}\label{l} Let $x, y$ be alike. Then $N(x) = N(y)$. \end{lemma}
        By \ref{l}, \[ N(a) = N(b) \]""",
        r"\[ \|\mathbf{A} B\|_F = \|B \mathbf{A}\|_F \]",
        r"\[ \|u\|_{\mathcal{H}} \le \|u\|_{\mathcal{K}} \]",
        r"\[ \|u + v\|_X^2 + \|u - v\|_X^2 = 2 \|u\|_X^2 + 2 \|v\|_X^2 \]",
        r"\[ \sum_{i=0}^\infty a_{i+1} = \sum_{i=1}^\infty a_i \]",
        r"Let $f$ be convex. Then \[ f(x + y) \le f(x) + f(y) \]",
        r"Let $u = -\sum_{i=1}^n a_i b_i$. Then \[ u < c^2 \]",
        r"We find \[ g(u) = 0. \] So \[ p + g(v) = p + q g(v) \]",
        r"\begin{proof} Suppose $a_t \le b_t$. Then \[ a_{t+1} \le b_{t+1} \] \end{proof}",
        r"If $q > 0$, we get \[ a \le b. \] Otherwise \[ a - c \le b - c \]",
        r"""\begin{lemma}\label{l} We have $N(u) \le M(u)$. \end{lemma}
        \section{Proof of Lemma \ref{l}} So \[ N(u) + 1 \le M(u) + 1 \]""",
        r"""\begin{lemma} $K(a, b) = 0$ iff they agree. \end{lemma} \begin{proof} \end{proof}
        So \[ p + K(a, b) = p + q K(b, a) \]""",
        r"\[ \|x\|^2 \le \sum_{i \in S} x_i^2 \]",
        r"\[ \Pr[x \in A \cup B] \le \Pr[B] \]",
        r"\[ O(n) - O(n) = O(1) \]",
        r"We get \[ q_i = p_i + p_j. \] So \[ p_i + p_j = q_j \]",
        r"Thus \[ a + b = c c. \] \section{Later} We have \[ a + b \le 2 c c \]",
        r"\[ a_1 + a_2 \] \[ + \dots + a_n = S \] So \[ S < T + 1 \]",
        *(
            rf"\begin{{theorem}} {theorem} \end{{theorem}} \begin{{proof}} \[ g(x) - x \le x \]"
            for theorem in (
                r"For every $x$, $g(x) \le 2 x$.",
                r"If $x > 0$, $g(x) \le 2 x$.",
                r"There exists $g$ such that \[ g(x) \le 2 x. \]",
            )
        ),
        r"Show that \[ a \le b + c. \] Indeed \[ a - c \le b \]",
        r"Let $0 < d < 1$. Then \[ d + p \le d^2 + p + q^2 \]",
        r"Let $\rho > 1$ and $f(a) \le f(b)$. Then \[ (1 - \rho) f(a) \le (1 - \rho) f(b) + q^2 \]",
        r"\[ \E[(X - \E[X])^2] = (X - \E[X])^2 \]",
        r"\[ \E[\E_Q[X]] = \E[X] \]",
        r"\[ \E[\E[X \mid Y = 1]] = \E[X] \]",
        r"We have \[ a \le b \quad\text{or}\quad c \le d. \] So \[ a + c \le b + d \]",
        r"We have \[ a \le b + e \iff c \le d + e. \] So \[ c - d \le e \]",
        r"We have $a + p = b + O(1)$. Also $c + p = b + O(1)$. So \[ a - c = 0 \]",
        r"Suppose $a \le b$. We are done. Now suppose $a > b$. Then \[ \max(a, b) \le b + p^2 \]",
        r"With probability $1 - \delta$, \[ X \le 2 Y. \] Hence \[ \E[X] \le 2 \E[Y] \]",
        r"\def\f#1{\ifx\relax#1\relax x\else x_{#1}\fi} \[ \f{\alpha} - \f{\beta} = 0 \]",
        r"\[ \|2 x\|_0 = 2 \|x\|_0 \]",
        r"\[ \sum_{i=1}^n \E[X_i^2] = n \E[X_1^2] \]",
        r"\[ \|u - v\|^2 = \|u + v\|^2 \]",
        r"Let $m_k = g(k)$ for all $k$. Then \[ 2 g(j) - p = 2 m^* - p \]",
        r"Let $a_1 = 2 b$. Then \[ a_2 = 2 b \]",
        r"\[ 2 a_t + b = b + 2 a_{t+1} \]",
        r"Let $a < b$ and $b < a$. Then \[ a + b \le a b \]",
        r"\[ \frac{\|A\| \|B\|}{1 - \|A\| \|B\|} \|A\| + \|A\|"
        r"\le \frac{\frac12}{1 - \frac12} \|A\| + \|A\| \]",
        r"Put \[ P_i = \sum_{j \in G} Y_{i,j}. \] Take $X_{i,j} = Y_{i,j-i}$. Then"
        r"\[ \sum_{j=1}^m X_{i,j} = \sum_{j \in G} Y_{i,j-i} = P_i \]",
        r"Let $m \le u_1$ and $m \le u_2$. Then \[ (u_1 - u_2)^2 \ge 2 (u_1 - m)^4 \]",
    ],
)
def test_neither_proved_nor_flagged(last, body):
    assert last(body)["verdict"] == "open"


def test_refuted_only_where_no_context_can_be_missing(last):
    assert last(r"\[ 2^{10} \le 1000 \]")["verdict"] == "refuted"
    assert last("% kronproof: complete\n\\[ \\eta^2 \\le \\eta \\]")["verdict"] == "refuted"


def test_the_command(tmp_path):
    paper, page, draft = (tmp_path / name for name in ("paper.tex", "page.html", "draft.py"))
    paper.write_text(
        '\\[ (a + b)^2 = a^2 - 2ab + b^2 \\label{<b>"} \\] % <script>\x1b[2J\n'
        "Hence \\[ (a + b)^2 - b^2 = a^2 - 2ab \\] and \\[ c + c = 2c \\]"
    )
    command = ["check", str(paper), "--jobs", "1", "--timeout", "200"]
    first = CliRunner().invoke(kronproof, [*command, "--html", str(page), "--draft", str(draft)])
    assert first.exit_code == 1
    assert first.output.startswith(f"{paper}:1: suspect: ")
    assert "% &lt;script&gt;" in page.read_text(encoding="utf-8")
    assert "\x1b" not in first.output + draft.read_text(encoding="utf-8")
    assert len(load_papers([str(draft)])) == 1

    steps = json.loads(CliRunner().invoke(kronproof, [*command, "--json"]).stdout)["papers"][0][
        "steps"
    ]
    assert [step["verdict"] for step in steps] == ["suspect", "open", "proved"]
    assert steps[1]["uses"][0]["source"] == {"file": "paper.tex", "line": 1, "end_line": 1}
    assert CliRunner().invoke(kronproof, [*command, "--draft", str(draft)]).exit_code == 2
    assert CliRunner().invoke(kronproof, ["check", str(tmp_path / "none.tex")]).exit_code == 2
