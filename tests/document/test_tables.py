"""Text files as people save them."""

import json
from datetime import datetime, timedelta

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from regviz.core.data import NO_GROUP
from regviz.document.tables import AmbiguityError, ReadOptions, read_table, reader, to_data
from regviz.document.tables import source as limits
from regviz.support.errors import InputError
from regviz.support.tasks import finish

CLEAN = "x,y\n1,1200.5\n2.5,-3\n4,17\n"
POINTS = [[1, 1200.5], [2.5, -3], [4, 17]]


def read(content, **options):
    return finish(
        read_table(content.encode() if isinstance(content, str) else content, ReadOptions(**options))
    )


def load(content, group=None, **options):
    table = read(content, **options)
    imported = to_data(table, *table.default_choice(), group and table.find(group))
    return imported.data, " ".join(imported.notes)


def pairs(data):
    return np.column_stack([data.x, data.y]).tolist()


def days(*moment):
    return (datetime(*moment) - datetime(1970, 1, 1)) / timedelta(days=1)


def column(cells, delimiter="\t"):
    return f"n{delimiter}v\n" + "".join(f"{i}{delimiter}{cell}\n" for i, cell in enumerate(cells))


def test_published_files(shared):
    for case in json.loads((shared / "tables/expected.json").read_text(encoding="utf-8"))["files"]:
        table = finish(
            read_table(shared / "tables" / case["file"], ReadOptions(encoding=case.get("encoding")))
        )
        data = to_data(table, [case["x"] - 1], case["y"] - 1).data
        assert (len(data), data.y_name) == (case["n"], case["y_name"] or "Column 2"), case["file"]
        assert np.polyfit(data.x[:, 0], data.y, 1)[::-1] == pytest.approx(case["coefficients"], rel=1e-9)


SAME_AS_CLEAN = {
    "tabs": CLEAN.replace(",", "\t"),
    "bars": CLEAN.replace(",", "|"),
    "runs of spaces": "  x      y\n  1   1200.5\n2.5 -3\n  4   17  \n",
    "spaces and decimal commas": "x y\n1 1200,5\n2,5 -3\n4 17\n",
    "aligned by tabs": "x\t\ty\n1\t\t1200.5\n2.5\t-3\n4\t\t17\n",
    "comma and space": CLEAN.replace(",", ", "),
    "comma and tab": CLEAN.replace(",", ",\t"),
    "decimal commas": "x;y\n1;1200,5\n2,5;-3\n4;17\n",
    "quoted decimal commas": 'x,y\n1,"1200,5"\n"2,5",-3\n4,17\n',
    "thousands commas": 'x,y\n1,"1,200.5"\n2.5,-3\n4,17\n',
    "thousands points": "x;y\n1;1.200,5\n2,5;-3\n4;17\n",
    "thousands spaces": "x;y\n1;1\u202f200,5\n2,5;-3\n4;17\n",
    "thousands apostrophes": "x;y\n1;1’200.5\n2.5;-3\n4;17\n",
    "dollars": 'x,y\n1,"$1,200.50"\n2.5,($3.00)\n4,$17\n',
    "euros": "x;y\n1;1.200,50 €\n2,5;-3,00 €\n4;17 €\n",
    "percent": "x,y\n1%,1200.5\n2.5 %,-3\n4%,17\n",
    "typographic minus": CLEAN.replace("-", "−"),
    "trailing minus": CLEAN.replace("-3", "3-"),
    "full-width digits": CLEAN.replace("17", "１７"),
    "exponents": "x,y\n1e0,1.2005D+03\n+.25E1,-3.\n4,17\n",
    "CRLF": CLEAN.replace("\n", "\r\n"),
    "CR": CLEAN.replace("\n", "\r"),
    "NULs": CLEAN.replace("\n1", "\n\x001") + "\0\0\x1a",
    "blank rows": "\nx,y\n\n1,1200.5\n  \n,\n2.5,-3\n4,17\n,\n\n",
    "trailing delimiters": CLEAN.replace("\n", ",\n"),
    "all quoted": '"x","y"\n"1","1200.5"\n"2.5" ,"-3"\n"4","17"',
    "titles": "Lab 3, bench 2\nSamples,3\nDate,2024-01-05\n\n" + CLEAN,
    "Excel's sep line": "sep=;\n" + CLEAN.replace(",", ";"),
    "comments": "# 1, 2\n" * 700 + CLEAN.replace("2.5", "# 9,9\n2.5"),
    "header as comment": "# Run 7\n# x y\n1 1200.5\n2.5 -3\n4 17\n",
    "units": CLEAN.replace("y\n", "y\ns,m/s\n"),
    "group names above": "Input,Output\n" + CLEAN,
    "notes below": CLEAN + '\nSource: us\n"Two\nlines, quoted"\n',
    "remark beside a row": CLEAN.replace("-3", "-3,check this"),
    "Markdown": "```\n| x | y |\n|---|--:|\n| 1 | 1200.5 |\n| 2.5 | -3 |\n| 4 | 17 |\n```\n",
    "R row names": '"x" "y"\n"a" 1 1200.5\n"b" 2.5 -3\n"c" 4 17\n',
    "names with spaces": "city       x    y\nNew York   1    1200.5\nBern  2.5  -3\nSan Luis Obispo  4  17\n",
    "ditto marks": 'x,y,by\n1,1200.5,"\n2.5,-3,"\n4,17,5" pipe\n',
    "colours first": "colour,x,y\n#f00,1,1200.5\n#0f0,2.5,-3\n#00f,4,17\n",
    "labelled total": CLEAN + "Total,1214.5\n",
    "summary rows": "who,x,y\na,1,1200.5\nb,2.5,-3\nc,4,17\nSum,7.5,1214.5\nMean:,2.5,404.8\n",
}


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_untidy_files_read_as_the_clean_one(form):
    data, _ = load(SAME_AS_CLEAN[form])
    assert (pairs(data), data.x_names, data.y_name) == (POINTS, ("x",), "y")


@pytest.mark.parametrize("delimiter", [",", "\t", " "])
def test_a_clean_file_has_no_notes(delimiter):
    assert load(CLEAN.replace(",", delimiter))[1] == ""


@pytest.mark.parametrize(
    ("encoding", "name"),
    [
        *[(encoding, "€ 👩‍🔬 Lâmô") for encoding in ("utf-8", "utf-8-sig", "utf-16", "utf-32")],
        ("utf-16-le", "y"),
        ("cp1252", "Größe in €"),
        ("cp1252", "Fläche bei 20 °C"),
        ("utf-16-be", "m²"),
    ],
)
def test_unicode_and_western_encodings_keep_their_names(encoding, name):
    data, _ = load(CLEAN.replace("y", name).encode(encoding))
    assert (pairs(data), data.x_names, data.y_name) == (POINTS, ("x",), name)


@pytest.mark.parametrize("encoding", ["cp1251", "gbk", "cp949", "koi8-r"])
def test_other_encodings_keep_their_numbers(encoding):
    assert pairs(load(CLEAN.replace("y", "Скорость").encode(encoding))[0]) == POINTS


@pytest.mark.parametrize(
    ("text", "names", "count"),
    [
        ("1,2\n3,4\n", ["Column 1", "Column 2"], 2),
        ("Title\nNA,2\n3,4\n5,6\n", ["Column 1", "Column 2"], 3),
        (",220.0\n1,2\n3,4\n", ["Column 1", "220.0"], 2),
        ("time,220\n1,2\n3,4\n", ["time", "220"], 2),
        ("land,2019,2020\nA,1,2\nB,3,4\n", ["land", "2019", "2020"], 2),
        ("x,x\n1,2\n", ["x", "x (2)"], 1),
        ("x,x,x (2),x\n1,2,3,4\n2,5,7,1\n", ["x", "x (3)", "x (2)", "x (4)"], 2),
        (",Column 1,y\n1,2,3\n4,5,7\n", ["Column 1 (2)", "Column 1", "y"], 2),
        ("t (s) h (m)\n1 2\n3 4\n", ["t (s)", "h (m)"], 2),
        ('<b>x</b>,=1+1,"""); print("\n1,2,3\n', ["<b>x</b>", "=1+1", '"); print('], 1),
    ],
)
def test_each_column_gets_a_name_of_its_own(text, names, count):
    table = read(text)
    assert ([column.name for column in table.columns], table.row_count) == (names, count)


@pytest.mark.parametrize(
    "cell", ["NA", "?", "***", "", "nan", "-inf", "#DIV/0!", "ca. 5", "1_0", "10²", "1.2.3"]
)
def test_a_cell_without_a_number_is_reported_even_in_the_first_row(cell):
    data, notes = load(CLEAN.replace("y\n", f"y\n{cell},7\n"))
    assert pairs(data) == POINTS
    assert (
        notes == f"Left out 1 of 4 rows with no number in “x”: line 2 ({f'“{cell}”' if cell else 'empty'})."
    )


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (CLEAN + "5,1e200\n6,-1e999\n", "Left out 2 of 5 rows with “y” beyond ±1e+150: lines 5, 6."),
        (CLEAN + "5,1,200.5\n", "more than 2 cells: line 5 (“5,1,200.5”)"),
        (CLEAN.replace(",", " ") + "5\n", "fewer than 2 cells: line 5"),
        (CLEAN + "5\n", "no number in “y”: line 5 (empty)"),
        (SAME_AS_CLEAN["dollars"], "without “$”, with brackets as a minus sign"),
        (SAME_AS_CLEAN["percent"], "Read “x” without “%”."),
        (SAME_AS_CLEAN["summary rows"], "2 of 5 rows as totals or summaries: lines 5 (“Sum”), 6 (“Mean:”)"),
        (SAME_AS_CLEAN["notes below"], "Skipped 2 lines below the table"),
        (SAME_AS_CLEAN["units"], "line 2 (“s,m/s”)"),
        ("x;y\n1;1200.5\n2.5;-3,0\n4;17\n", "both decimal points and decimal commas"),
    ],
)
def test_nothing_is_dropped_or_reinterpreted_silently(text, note):
    data, notes = load(text)
    assert pairs(data) == POINTS
    assert note in notes


def test_totals_are_known_by_their_sums_and_categories_are_not_totals():
    data, notes = load("k,x,y\na,1,2\nb,2,5\nc,3,1\nd,4,4\nYhteensä,10,12\n")
    assert (len(data), notes) == (4, "Left out 1 of 5 rows as totals or summaries: line 6 (“Yhteensä”).")
    data, notes = load("x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n")
    assert (len(data), notes) == (5, "Kept as data what may be totals or summaries: line 6.")
    assert len(load("x,y\n" + "1,2\n" * 9 + "9,18\n")[0]) == 9
    data, notes = load("k,x,y\nShell,1,2\nTotal,2,5\nShell,3,1\nTotal,4,4\n")
    assert len(data) == 4
    assert "may be totals or summaries: lines 3 (“Total”), 5 (“Total”)" in notes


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


def test_groups_keep_their_spelling_and_near_twins_get_a_note():
    data, notes = load("x,y,g\n1,1,Zürich\nNA,2,gone\n3,3, Zu\u0308rich \n4,4,\n5,5,007\n6,6,ZÜRICH\n", "g")
    assert (data.group_labels, data.group_name) == (("Zürich", "007", "ZÜRICH"), "g")
    assert data.groups.tolist() == [0, 0, NO_GROUP, 1, 2]
    assert "in no group: line 5" in notes
    assert "“Zürich” and “ZÜRICH”" in notes


def test_choosing_columns():
    table = read("name,Size,3,kind\na,1,5,1\nb,2,6,1\nc,3,8,2\nd,4,9,2\n")
    assert (table.numeric, table.groupable, table.preview[0]) == ((1, 2, 3), (0, 3), ("a", "1", "5", "1"))
    assert [table.find(name) for name in ("size", "3", "4")] == [1, 2, 3]
    data = to_data(table, [3, 1], 2).data
    assert (data.predictor_names, data.x[2].tolist()) == (("kind", "Size"), [2, 3])
    with pytest.raises(InputError, match="columns are “name”, “Size”"):
        table.find("5")
    with pytest.raises(InputError, match="“name” holds text such as “a”"):
        to_data(table, [1], 0)


@pytest.mark.parametrize("end", ["\n", "\r\n"])
def test_a_long_file_keeps_every_digit_line_number_and_group(end):
    x = np.random.default_rng(0).normal(size=20_000)
    lines = [f"{value!r},{i},{i % 3}.0" for i, value in enumerate(x.tolist())]
    lines[12_000] = "\n?,0,1.0"
    task = read_table("\n".join(["x,y,g", *lines, "The end"]).replace("\n", end).encode())
    shares = [next(task).share for _ in range(12)]
    imported = to_data(finish(task), [0], 1, 2)
    assert shares == sorted(shares)
    assert 0 < shares[-1] < 1
    assert np.array_equal(imported.data.x[:, 0], np.delete(x, 12_000))
    assert imported.data.group_labels == ("0.0", "1.0", "2.0")
    assert np.array_equal(imported.data.groups, imported.data.y % 3)
    assert "line 12003 (“?”)" in imported.notes[0]


def test_quoted_line_breaks_survive_in_a_long_file():
    data, notes = load("x,y,g\n" + "".join(f'{i},1,"one\ntwo\nthree"\n' for i in range(8000)), "g")
    assert (len(data), data.group_labels, notes) == (8000, ("one two three",), "")


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "empty"),
        (b" \r\n,,\n", "empty"),
        (bytes(range(256)) * 4, "not a table"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR\0\0\0\x01\0\0\0\x01\x08\x06\0\0\0\x1f\x15\xc4\x89", "not a table"),
        (b'{"x": [1, 2, 3],\n "y": [4, 5, 6]}', "not a table"),
        (b"a,b\nc,d\n", "no numbers"),
        (b"x\n1\n2\n", "only one column of numbers"),
        (b"x,m\n1,5 kg\n2,7 kg\n", "“m” holds text such as “5 kg”"),
        (b"x,y\n1,5,2,5\n2,5,3,5\n", "Line 2 has 4 cells but the header has 2"),
        (b"x,y\n1,\n,2\n", "No row has a number in every chosen column"),
        (b"1," * 6000, "5,000 columns"),
        (b"1" * 1_100_000, "characters a line"),
    ],
    ids=range(12),
)
def test_what_is_no_table_gets_a_clear_message(content, message):
    with pytest.raises(InputError, match=message):
        load(content)


def test_files_that_cannot_be_read(tmp_path, monkeypatch):
    (tmp_path / "big.csv").write_text(CLEAN * 1000)
    monkeypatch.setattr(reader, "MAX_BYTES", 10_000)
    for name, message in {"absent.csv": "no file", "": "Cannot read", "big.csv": "10,000 bytes"}.items():
        with pytest.raises(InputError, match=message):
            finish(read_table(tmp_path / name))


def test_limits_on_rows_and_groups(monkeypatch):
    text = column(range(2000), ",")
    with pytest.raises(InputError, match="too many for groups"):
        load(text, "v")
    monkeypatch.setattr(limits, "MAX_ROWS", 1999)
    with pytest.raises(InputError, match="1,999 rows"):
        read(text)


PIECES = [
    *'\n\r\t ,;|"#%.-/:e()$\0',
    "9",
    "1.234",
    "1e999",
    "01/02/03",
    "Total",
    "NA",
    "−",
    "\x85",
    "Q9 2020",
]


@settings(max_examples=500)
@given(
    st.sampled_from([text for text in SAME_AS_CLEAN.values() if len(text) < 200]),
    st.lists(
        st.tuples(
            st.integers(0, 60), st.integers(0, 9), st.sampled_from(PIECES).map(str.encode) | st.binary()
        ),
        max_size=6,
    ),
)
def test_mutated_text_raises_only_input_errors(text, edits):
    content = bytearray(text.encode())
    for start, length, new in edits:
        content[start : start + length] = new
    try:
        data, _ = load(bytes(content), "1")
    except InputError as error:
        assert "\n" not in str(error)  # noqa: PT017
    else:
        assert np.isfinite(pairs(data)).all()
