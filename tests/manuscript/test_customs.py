"""The usual moves of a paper. Each is proved, and its twin with one slip is not."""

import re

import pytest

from kronproof.kernel.verdict import replay

# «a|b» is a in the true link, and b in the false one.
NOTATION = [
    r"\[ \vert x y \vert = \vert x \vert «\vert y \vert|y» \]",
    r"\[ a\ignorespaces^2 - 1 = (a - 1)(a «+|-» 1) \displaybreak[3] \]",
    r"\[ |x| = \left\{ \begin{array}{ll} x & x «>|<» 0 \\ -x & \text{else} \end{array} \right. \]",
    r"\[ \max_{i} a_i «\ge|\le» \min_{i'} a_{i'} \]",
    r"\[ \int_0^1 \int_0^2 x_1 \, dx_1 \, dx_2 = «2|1» \]",
    r"\def\p{\pi_*} \[ \frac2\p \p = «2|2 \p» \]",
    r"\[ b_t - \eta (b_t^k)^2 = b_t - \eta «b_t^k|» b_t^k \]",
    r"\[ n^{(1 - \alpha)} n^\alpha = «n|1» \]",
    r"Let $r_{1k} = 2 A_{ik}$. \[ r_{1,j} = «2|3» A_{i,j} \]",
    r"Let $u \equiv a + b$. \[ u - b = «a|-a» \]",
    r"\[ (e + d)^\top (e + d) = e^\top e + «2|» e^\top d + d^\top d \]",
    r"\[ \|x + y\|^2 = \|x\|^2 «+|-» 2 x \cdot y + \|y\|^2 \]",
    r"\[ |x + y|^2 = |x|^2 «+|-» 2 \langle x, y \rangle + |y|^2 \]",
    r"\[ \| \int_0^1 g(t) dt \| «\le|\ge» \int_0^1 \|g(t)\| dt \]",
    r"\[ (X^\top X)^{-1} X^\top X \beta = «\beta|X \beta» \]",
    r"\[ \mathbb{V}[X] = \E[X^2] «-|+» \E[X]^2 \]",
    r"The covariance is \[ \operatorname{cov}(X, Y) = E(XY) «-|+» E(X) E(Y) \]",
    r"\[ \sum_{x \in \mathcal{X}} 2 g(x) = «2|3» \sum_x g(x) \]",
    r"\[ \sqrt{\max(\mathbf{p}(S), \mathbf{q}(S))^2} «\ge|\le» \mathbf{p}(S) \]",
]
MEANINGS = [
    r"\[ \|A\|_F^2 = \sum_{i,j} A_{ij}«^2|» \]",
    r"\[ \operatorname{tr}(A) = \sum_{i=1}^n A_{ii}«|^2» \]",
    r"\[ \|x\|_1 \le «\sqrt{d}|\sqrt{d/2}» \|x\|_2 \]",
    r"\[ \sum_{i=1}^n a_i b_i \le «|\frac12» \|a\|_1 \|b\|_\infty \]",
    r"\[ \sum_{i=1}^n (x_i - \bar{x})^2 = \sum_{i=1}^n x_i^2 - «n|» \bar{x}^2 \]",
    r"\[ D(p \| q) = \sum_x p(x) \log «\frac{p(x)}{q(x)}|\frac{q(x)}{p(x)}» \]",
    r"\[ x^\top A x «\le|\ge» \lambda_{\max}(A) \|x\|^2 \]",
    r"\[ \|A x\|_2 \le \sigma_{«\max|\min»}(A) \|x\|_2 \]",
    r"\[ \|A^k x\| «\le|\ge» \|A\|^k \|x\| \]",
    r"\[ |A \cup B| «\le|\ge» |A| + |B| \]",
    r"\[ \sum_{i \in S} a_i «+|-» \sum_{i \notin S} a_i = \sum_i a_i \]",
    r"\[ \sum_{i \in S} a_i «\le|\ge» \sum_{i=1}^n |a_i| \]",
    r"\[ \sum_{j \ne i} a_j = \sum_{j=1}^n a_j «-|+» a_i \]",
    r"\[ (\sum_{i=1}^n a_i)^2 = \sum_{i=1}^n a_i^2 + «|2» \sum_{i \ne j} a_i a_j \]",
]
ANALYSIS = [
    r"\[ f(p) - f(q) = \int_«q^p|p^q» f'(x) dx \]",
    r"\[ f(y) - f(x) = \int_0^1 \langle \nabla f(x + t(y-x)), «y - x|x - y» \rangle dt \]",
    r"\[ \int_a^b f(x) dx «+|-» \int_b^c f(x) dx = \int_a^c f(x) dx \]",
    r"\[ \int_0^\infty e^{-\lambda t} dt = 1/\lambda«|^2» \]",
    r"\[ \sum_{k=«0|1»}^{\infty} \gamma^k = \frac{1}{1-\gamma} \]",
    r"\[ \prod_{i=1}^n (1 - p_i) «\le|\ge» \exp(-\sum_{i=1}^n p_i) \]",
    r"Let $L(w) = (y - w x)^2$. \[ \frac{\partial L}{\partial w} = «-|» 2 x (y - w x) \]",
    r"Let $\hat\theta \in \arg«\min|\max»_\theta L(\theta)$. \[ L(\hat\theta) \le L(\theta^*) \]",
    r"Let $x_{t+1} = \Pi_C(x_t - g_t)$. \[ \|x_{t+1} - z^*\| «\le|\ge» \|x_t - g_t - z^*\| \]",
    r"Suppose $\«max|min»_i |a_i| \le M$. \[ \sum_{i=1}^n a_i^2 \le n M^2 \]",
    r"Let $R = \max_{i \le n} \|x_i\|$. \[ \sum_{j=«1|0»}^n \|x_j\|^2 \le (n + 1) R^2 \]",
    r"Suppose $\|f\|_\infty \le M$. \[ |f(x) - f(y)| \le «2|» M \]",
    r"By the triangle inequality, \[ \rho(x, z) \le \rho(y, x) «+|-» \rho(y, z) \]",
    r"Let $\|\nabla f(x) - \nabla f(y)\| \le L \|x - y\|$."
    r" \[ \|\nabla f(x + y) - \nabla f(x)\| \le L \|«y|x»\| \]",
]
CHANCES = [
    r"\[ \Pr(|X - \mu| \ge t) \le \frac{\E[(X-\mu)^2]}{«|2» t^2} \]",
    r"\[ \operatorname{Var}(aX + b) = a«^2|» \operatorname{Var}(X) \]",
    r"\[ \mathrm{Cov}(X + Y, Z) = \mathrm{Cov}(X, Z) «+|-» \mathrm{Cov}(Y, Z) \]",
    r"\[ \Pr(A \cap B) = \Pr(A \mid B) \Pr(«B|A») \]",
    r"\[ \E[X] = \E[X \mid A] \Pr(A) + \E[X \mid A^c] \Pr(A«^c|») \]",
    r"\[ \E[X] = \E[X \mathbb{1}_A] + \E[X \mathbb{1}_{A«^c|»}] \]",
    r"\[ \Pr(X = 1, Y = 0) + \Pr(X = 1, Y «\ne|=» 0) = \Pr(X = 1) \]",
    r"«By independence|So», \[ \E[e^{\sum_{i=1}^n X_i}] = \prod_{i=1}^n \E[e^{X_i}] \]",
    r"By independence, \[ \E[c X «Y|X»] = c \E[X] \E[«Y|X»] \]",
    r"They are i.i.d., so"
    r" \[ \mathrm{Var}(\frac1n \sum_{i=1}^n X_i) = n^{-«2|1»} \sum_{i=1}^n \mathrm{Var}(X_i) \]",
    r"Let $p$ be a distribution. \[ \sum_x p(x) c = «c|1» \]",
    r"The density is \[ p(x \mid y) = \frac{p(y \mid x) p(«x|y»)}{p(«y|x»)} \]",
]
WORDS = [
    r"Let $U$ be «an orthogonal|a» matrix. \[ \|U x\|^2 = \|x\|^2 \]",
    r"Let $A$ be a «symmetric|» matrix. \[ x^\top A y = y^\top A x \]",
    r"Let $A$ be a «positive semidefinite|» matrix. \[ x^\top A x + c \ge c \]",
    r"Let $A «\succeq|\preceq» \mu I$. \[ x^\top A x \ge \mu \|x\|^2 \]",
    r"Let $u$ be a «unit|» vector. \[ \langle u, x \rangle \le \|x\| \]",
    r"Let $x_i \in \{«0|-1»,1\}$. \[ \sum_{i=1}^n x_i^2 = \sum_{i=1}^n x_i \]",
    r"Let $x \in [0,«1|2»]^d$. \[ x_j^2 \le x_j \]",
    r"Let $f : X \to [0,«1|2»]$. \[ \sum_{i=1}^n f(x_i) \le n \]",
    r"Let $k = 0«|, 1»$, and note \[ k a + b = b \]",
    r"Case 1: $v > 0$. Then $u \le 2$. «|Case 2: $v < 0$.» So \[ u + a \le 2 + a \]",
    r"\begin{lemma} Let $u = 2$. Then $v \le 0$. \end{lemma} {\em Proof.} «|Clear. \qed»"
    r" \[ u a = 2 a \]",
    r"\[ z \le 2 a t^n \] and \[ z \ge b t^n / 14 \] So \[ «28|27» a \ge b \]",
]


def reading(move, which):
    return re.sub(r"«(.*?)\|([^|»]*)»", lambda choice: choice[which], move)


@pytest.mark.parametrize("move", [*NOTATION, *MEANINGS, *ANALYSIS, *CHANCES, *WORDS])
def test_a_move_is_proved_and_its_slip_is_not(last, move):
    assert replay(last(reading(move, 1))).kind == "proved"
    assert last(reading(move, 2))["verdict"] != "proved"


@pytest.mark.parametrize(
    "body",
    [
        r"Let $z \in \mathbb{C}$. Then \[ |z|^2 = z^2 \]",
        r"\[ \sup_{f \in F} h(f) \le \sup_{f \in G} h(f) \]",
        r"It starts at $t = 1$. So \[ (\sum_{s=1}^t a_s)^2 = \sum_{s=1}^t a_s^2 \]",
        r"\[ \log \E[e^{f(Y)}] \le \E[f(Y)] + \frac18 \|f\|_\infty^2 \]",  # true if f > 0
        r"\[ \sum_{-R \le x_k \le R} a_k b_k = a_k \sum_{-R \le x_k \le R} b_k \]",
        r"\[ \E[\lim_{n \to \infty} X_n] = \E[\lim_{n \to \infty} X_n + 0] + \E[X_1] \]",
        r"Let $z = w x$ and $L = z^2 + w^2$. \[ \frac{\partial L}{\partial w} = 2 w \]",
        r"\[ X (X^\top X)^{-1} X^\top y = y \]",
        r"\[ \mathbf{x} \times \mathbf{y} = \mathbf{y} \times \mathbf{x} \]",
        r"\begin{proof} Case 2: $u < 0$. Clear. In both cases, \[ |u| = -u \] \end{proof}",
        r"Let $x \equiv y^2$ (mod $p$). \[ x + 1 \ge 1 \]",
        r"If $f : X \to [0,1]$, we are done. In general, \[ f(x)^2 \le f(x) \]",
        r"\[ \|A^{-1} x\| \le \|A\|^{-1} \|x\| \]",
        r"\[ \|A x\| \le \lambda_{\max}(A) \|x\| \]",
        r"Let $M = \max_{1 \le i \le n} a_i$. \[ a_{n+1} \le M \]",
        r"Let $\Delta = \min_{i \ne 1} (\mu_1 - \mu_i)$. \[ \Delta \le \mu_1 - \mu_1 \]",
        r"Let $\bar x = \frac{1}{n-1} \sum_{i=1}^n x_i$. \[ \sum_{i=1}^n x_i = n \bar x \]",
        r"\[ \|A\|_F^2 = \sum_{i=1}^n \sum_{j=2}^n A_{ij}^2 \]",
        r"Let $\epsilon$ be noise. \[ y + \epsilon \le y + 1 \]",
        r"The constant $C$ is independent of $n$. \[ \E[XY] = \E[X] \E[Y] \]",
        r"By independence, \[ \E[\prod_{i=1}^n a_i X] = \prod_{i=1}^n \E[a_i X] \]",
        r"Let $Z = X + Y$. By independence, \[ \E[X Z] = \E[X] \E[Z] \]",
        r"Let $M = \max_{1 \le i \le n} a_i$. \[ \sum_{i=0}^n a_i \le (n+1) M \]",
        r"Let $j = \arg\max_{i \ne k} a_i$. \[ a_j \ge a_k \]",
        r"\[ \max_{1 \le i \le n+1} a_i \le \max_{1 \le i \le n} |a_i| \]",
        r"Let $E = x^2 + t$, where $x$ is a function of $t$. \[ \frac{dE}{dt} = 1 \]",
        r"\[ \|\Pi_C(x) - x\| \le 0 \]",
        r"Let $x \in \mathbb{R}^d$. \[ \|x\|_1 \le \sqrt{n} \|x\|_2 \]",
        r"\[ \sum_{i>n} a_i^2 \le \sum_{i=1}^n a_i^2 \]",
        r"Let $A$ be a random variable. \[ \mathrm{Var}(\E[Y \mid A]) = 0 \]",
        r"\[ \mathrm{Var}(X + \mu) = \mathrm{Var}(X) \]",
        r"Let $p$ be a distribution on $\{0, \dots, n\}$. \[ \sum_{i=1}^n p_i = 1 \]",
        r"Let $|f(x) - f(y)| \le |x - y|$. \[ |f(2x) - f(y)| \le |2x - y| \]",
        r"\[ \sup_{f \in F} h(f) \le \sup_{g \in G} h(g) \]",
        r"Let $z \in \mathbb{C}$ and $w = 2z$. \[ |w|^2 = w^2 \]",
        r"Let $f : [0,1] \to [0,1]$. Let $f(x) = x$. \[ f(2) \le 1 \]",
        r"\[ (A B)^{-1} = A^{-1} B^{-1} \]",
        r"Let $M$ be the chain with $\beta = 0$. In general \[ a + 2 \beta \le a \]",
        r"\end{} \[ x \le 3 y + z \]",
        r"Let $x = \arg\min$. \[ \mathbb{1}_{\{\}} x = 3 \]",
    ],
)
def test_no_custom_proves_it(last, body):
    assert last(body)["verdict"] != "proved"
