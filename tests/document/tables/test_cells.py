"""Numbers, dates and times, read by what their whole column says."""

import pytest

from regviz.document.tables import AmbiguityError, to_data
from tests.document.tables.forms import CLEAN, CLEAN_POINTS, column, lines
from tests.document.tables.reading import days, load, pairs, read


@pytest.mark.parametrize(
    "cell", ["NA", "?", "***", "", "nan", "-inf", "#DIV/0!", "ca. 5", "1_0", "10²", "1.2.3"]
)
def test_a_cell_without_a_number_is_reported_even_in_the_first_row(cell):
    data, notes = load(CLEAN.replace("y\n", f"y\n{cell},7\n"))
    assert pairs(data) == CLEAN_POINTS
    assert (
        notes == f"Left out 1 of 4 rows with no number in “x”: line 2 ({f'“{cell}”' if cell else 'empty'})."
    )


@pytest.mark.parametrize(
    ("text", "values"),
    [
        (column(["1.234", "2.500", "12"], ","), [1.234, 2.5, 12]),
        (column(["1.234", "2.500"]), [1.234, 2.5]),
        (column(['"1,234"', "987"], ","), [1234, 987]),
        (column(["1,234", "0,981"]), [1.234, 0.981]),
        (column(["1.234", "1.234.567"], ";"), [1234, 1234567]),
        (column(["$1,234", "$12,34,567"]), [1234, 1234567]),
        ("n v\n1 200,5\n2 300,5\n", [200.5, 300.5]),
        ("n;v\n0,5;1.234\n1,5;2.500\n", [1234, 2500]),
        (column(["1.234"] * 20_000 + ["1,5"], ";"), [1234] * 20_000 + [1.5]),
    ],
    ids=range(9),
)
def test_the_decimal_mark_comes_from_the_whole_column(text, values):
    assert load(text)[0].y.tolist() == values


def test_an_open_decimal_mark_is_asked_about_only_when_chosen():
    text = "a;b;c\n1;5;1.234\n2;6;2.500\n"
    assert len(load(text)[0]) == 2
    with pytest.raises(
        AmbiguityError, match=r"“c” on line 2, is “1.234” 1.234 or 1234\?.*--decimal"
    ) as caught:
        to_data(read(text), [0], 2)
    assert (caught.value.option, list(caught.value.choices)) == ("decimal", [".", ","])
    assert to_data(read(text, decimal="."), [0], 2).data.y.tolist() == [1.234, 2.5]
    assert to_data(read(text, decimal=","), [0], 2).data.y.tolist() == [1234, 2500]


@pytest.mark.parametrize(
    ("cell", "moment"),
    [
        *[
            (cell, (2024, 3, 25))
            for cell in [
                "2024-03-25",
                "2024/3/25",
                "25.03.2024",
                "25/3/24",
                "3/25/2024",
                "25-Mar-24",
                "25 March 2024",
                "Mon, March 25th, 2024",
                "2024年3月25日",
            ]
        ],
        *[
            (cell, (2024, 4, 1))
            for cell in ("2024-04", "Apr 2024", "Apr-24", "4/2024", "2024Q2", "01.04.2024")
        ],
        ("31.12.1950", (1950, 12, 31)),
        ("2024-03-25T06:30:15.25Z", (2024, 3, 25, 6, 30, 15, 250_000)),
        ("2024-03-25 06:30-05:00", (2024, 3, 25, 11, 30)),
        ("3/25/2024 12:05 AM", (2024, 3, 25, 0, 5)),
        ("3/25/2024 1:05:00 PM", (2024, 3, 25, 13, 5)),
    ],
)
def test_dates_are_read_in_their_usual_forms(cell, moment):
    data, notes = load(f"when\ty\n{cell}\t1\n2023-02-30\t2\n")
    assert (pairs(data), data.date_columns) == ([[days(*moment), 1]], (0,))
    assert "no date in “when”: line 3 (“2023-02-30”)" in notes


@pytest.mark.parametrize("text", ["d,y\n5 Jan 2024,12\n", 'd,y\n"Jan 5, 2024",12\n', "d y\n5 Jan 2024 12\n"])
def test_spaces_in_dates_do_not_part_cells(text):
    assert pairs(load(text)[0]) == [[days(2024, 1, 5), 12]]


def test_day_and_month_come_from_the_whole_column_or_are_asked_about():
    text = "d,y\n01/02/2024,1\n03/04/2024,2\n"
    assert load(text + "13/04/2024,3\n")[0].x[0, 0] == days(2024, 2, 1)
    assert load(text + "04/13/2024,3\n")[0].x[0, 0] == days(2024, 1, 2)
    assert load(text, date_order="mdy")[0].x[0, 0] == days(2024, 1, 2)
    for open_text in (text, text + "13/04/2024,3\n04/13/2024,3\n"):
        with pytest.raises(AmbiguityError, match=r"2024-02-01 or 2024-01-02.*--date-order") as caught:
            load(open_text)
        assert (caught.value.option, list(caught.value.choices)) == ("date_order", ["dmy", "mdy"])


@pytest.mark.parametrize(
    ("cells", "values"),
    [
        (["9:02", "13:30"], [32520, 48600]),
        (["11:59:30 AM", "12:00:15 PM"], [43170, 43215]),
        (["1:23.45", "0:59.10"], [83.45, 59.1]),
        (["23:50", "23:59", "00:10"], [85800, 86340, 87000]),
        (["20240228", "20240301"], [days(2024, 2, 28), days(2024, 3, 1)]),
        (["202401011200", "202401020000"], [days(2024, 1, 1, 12), days(2024, 1, 2)]),
        (
            ["202311", "202312", "202401", "202402"],
            [days(2023, 11, 1), days(2023, 12, 1), days(2024, 1, 1), days(2024, 2, 1)],
        ),
        (["195001", "200005", "201012", "199003"], [195001, 200005, 201012, 199003]),
        (["20240228", "20240231"], [20240228, 20240231]),
        (["19500101", "21000000"], [19500101, 21000000]),
    ],
)
def test_times_and_compact_dates(cells, values):
    assert load(lines([["t", "y"], *([cell, 7] for cell in cells)]))[0].x[:, 0].tolist() == values
