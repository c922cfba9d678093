import random

import pytest

from regviz.explain.latex import from_latex
from regviz.explain.markup import MAX_LETTERS, Maths, Paragraph, Text, Value, parse
from regviz.explain.notation import written
from regviz.support.errors import InputError


def test_each_mark_is_read():
    first, display, bullet = parse("A **bold *and* $J^*$** {mse 2}\n$$a\n+b$$\n- {model 1: this}")
    assert first.spans == (
        Text("A "),
        Text("bold ", is_bold=True),
        Text("and", is_bold=True, is_italic=True),
        Text(" ", is_bold=True),
        Maths("J^*", "$J^*$"),
        Text(" "),
        Value("mse", 1, "", Text("{mse 2}")),
    )
    assert display == Paragraph((Maths("a\n+b", "$$a\n+b$$"),), "display")
    assert bullet == Paragraph((Value("model", 0, "this", Text("{model 1: this}")),), "bullet")


@pytest.mark.parametrize(
    "text",
    [
        "$5 and $10",
        "from $5-$10",
        "2*3*4 or 2 * 3 * 4",
        "<b>x</b> &amp;",
        "{0.__class__} {1, 2}",
        r"C:\temp",
        "$$",
    ],
)
def test_everything_else_stays_text(text):
    assert parse(text) == (Paragraph((Text(text),)),)


@pytest.mark.parametrize("mark", ["*a ", "$a ", "**$a$ ", "$$ ", "\\", "{a: "])
def test_a_flood_of_marks_is_cut_short(mark):
    assert parse(mark * 100_000) == parse((mark * 100_000)[: MAX_LETTERS + 1] + "x")


@pytest.mark.parametrize(
    ("latex", "plain"),
    [
        (r"\frac{1}{n}\sum_i (y_i - b)^2", "1/n Σ_i (y_i − b)^2"),
        (r"w \leftarrow w - \alpha \nabla J", "w ← w − α∇J"),
        (r"-x \le \sqrt{2} \text{ if <a&b>}", "−x ≤ √(2) if <a&b>"),
        (r"\mathbf{w}^\top \arg\min", "w^T argmin"),
        (r"\begin{bmatrix}1&2\\3\end{bmatrix}", "[[1, 2; 3, ]]"),
    ],
)
def test_latex_becomes_a_formula(latex, plain):
    assert " ".join(written(from_latex(latex)).split()) == plain


@pytest.mark.parametrize(
    ("latex", "cause"),
    [
        (r"\lamda", r"no command \\lamda"),
        (r"\frac{a}{b", "braces"),
        (r"\frac{a}", "missing"),
        ("x^", "missing super script"),
        (r"\left( a", "left or missing right"),
        ("95% of x", "comment"),
        ("a & b", "matrix"),
        (r"\def\a{\a\a}\a", "not supported"),
        (r"\begin{tikzpicture}a\end{tikzpicture}", "tikzpicture"),
        ("{" * 60 + "a" + "}" * 60, "too deeply"),
    ],
)
def test_bad_latex_is_refused_with_its_cause(latex, cause):
    with pytest.raises(InputError, match=cause):
        from_latex(latex)


PIECES = r"""
    x 1 - = ^ _ { } {} ( ) [ ] & \\ ' \frac \sqrt \hat \sum \left( \right) \right. \left| \text{a} \, \binom
    \begin{cases} \end{cases} \begin{pmatrix} \end{pmatrix} \underbrace \hspace{3cm} \limits \min
    \mathbf \over
""".split()  # noqa: SIM905


def random_latex(count):
    draw = random.Random(1)
    return [" ".join(draw.choices(PIECES, k=draw.randint(1, 7))) for _ in range(count)]


def test_any_latex_is_a_formula_or_a_message():
    outcomes = set()
    for latex in random_latex(2000):
        try:
            outcomes.add(type(written(from_latex(latex))))
        except InputError:
            outcomes.add(InputError)
    assert outcomes == {str, InputError}
