import pytest
from hypothesis import given
from hypothesis import strategies as st

from regviz.document.typed import date_text, parse_date, parse_number, parse_numbers, parse_whole
from regviz.support.errors import InputError
from regviz.support.numbers import number_text


@pytest.mark.parametrize(
    ("text", "value"),
    [
        (" 2.5 ", 2.5),
        ("1e-4", 1e-4),
        ("−1.2×10⁻⁷", -1.2e-7),
        ("10²", 100),
        ("−10⁻³", -0.001),
        ("0,125", 0.125),
        ("1,5", 1.5),
    ],
)
def test_numbers_are_read_as_people_type_them(text, value):
    assert parse_number(text) == value


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        *((text, "not a number") for text in ("", "abc", "nan", "=1+1", "1,2,3", "2³", "5×100", "110²")),
        *((text, "too large") for text in ("inf", "1e151", "-1e400")),
        *((text, "reads two ways") for text in ("1,000", "−12,345", "+1,000")),
    ],
)
def test_what_could_be_misread_is_refused(text, cause):
    with pytest.raises(InputError, match=cause):
        parse_number(text)


@given(st.floats(-1e150, 1e150))
def test_what_the_window_shows_can_be_typed_back(value):
    assert parse_number(number_text(value, 17)) == value


def test_whole_numbers_may_have_thousands_marks():
    assert [parse_whole(text) for text in ("100,000", "1e3", "7.0")] == [100_000, 1000, 7]
    with pytest.raises(InputError, match="whole"):
        parse_whole("1,5")


@pytest.mark.parametrize("text", ["-120, -4", "(−120; −4)", "-120 -4"])
def test_a_start_is_several_numbers(text):
    assert parse_numbers(text) == (-120, -4)


@pytest.mark.parametrize(
    ("text", "days"), [("1970-01-01", 0), ("1969-12-31 12:00:00", -0.5), ("2024-03-31", 19_813)]
)
def test_dates_go_to_days_and_back(text, days):
    assert (parse_date(text), date_text(days)) == (days, text)


def test_dates_outside_the_calendar_are_explained():
    assert date_text(1e9) == "day 1e+09"
    for text in ("2024-02-30", "31/03/2024", "2024-03-31T00:00+01:00"):
        with pytest.raises(InputError, match="not a date"):
            parse_date(text)


@pytest.mark.parametrize("parse", [parse_number, parse_whole, parse_date])
@given(text=st.text("0123456789.,-+−e×⁻²: _٣") | st.text())
def test_any_text_gives_a_usable_number_or_a_message(parse, text):
    try:
        value = parse(text)
    except InputError:
        value = 0
    assert abs(value) <= 1e150
