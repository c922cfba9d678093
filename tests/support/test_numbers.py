import pytest

from regviz.support.numbers import number_text, subscript, superscript


@pytest.mark.parametrize(
    ("value", "digits", "text"),
    [
        (-5 / 3, 4, "−1.667"),
        (12909.8, 4, "12910"),
        (100.0, 4, "100"),
        (1.2e-7, 4, "1.2×10⁻⁷"),
        (0.00012345678, 3, "0.000123"),
        (999999.9, 4, "1×10⁶"),
        (1234567.0, 7, "1234567"),
        (0.1, 17, "0.1"),
        (-0.0, 4, "0"),
        (None, 4, "—"),
        (float("nan"), 4, "—"),
        (float("-inf"), 4, "−∞"),
    ],
)
def test_a_number_is_written_to_its_significant_digits(value, digits, text):
    assert number_text(value, digits) == text


def test_digits_go_above_and_below_the_line():
    assert (superscript(-20), subscript(19)) == ("⁻²⁰", "₁₉")
