"""Finding the table in a text: its delimiter, header, direction and end."""

import numpy as np
import pytest

from regviz.document.tables import read_table, to_data
from regviz.support.errors import InputError
from regviz.support.tasks import finish
from tests.document.tables.forms import (
    BODY,
    CLEAN_POINTS,
    KEPT,
    POINTS,
    SAME_AS_CLEAN,
    SAME_POINTS,
    UNNAMED,
    lines,
)
from tests.document.tables.reading import load, pairs


@pytest.mark.parametrize("form", SAME_AS_CLEAN)
def test_untidy_files_read_as_the_clean_one(form):
    data, _ = load(SAME_AS_CLEAN[form])
    assert (pairs(data), data.x_names, data.y_name) == (CLEAN_POINTS, ("x",), "y")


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


@pytest.mark.parametrize("form", SAME_POINTS)
def test_untidy_tables_give_the_same_points(form):
    data, _ = load(SAME_POINTS[form])
    assert (pairs(data), data.x_names) == (POINTS, ("x",))


@pytest.mark.parametrize("form", UNNAMED)
def test_untidy_tables_with_no_header_give_the_same_points(form):
    data, _ = load(UNNAMED[form])
    assert (pairs(data), data.y_name[:6]) == (POINTS, "Column")


@pytest.mark.parametrize("form", KEPT)
def test_near_misses_keep_every_point(form):
    assert len(load(KEPT[form][0])[0]) == KEPT[form][1]


def test_a_table_below_a_long_one_is_not_read_into_it():
    for count in range(700, 9000, 997):
        text = "x,y\n" + lines((i % 89, i) for i in range(count)) + "\nt,u\n" + BODY * 2000
        assert len(load(text)[0]) == count
        assert pairs(load(text, header=count + 3)[0]) == POINTS * 2000


def test_a_table_too_far_down_to_be_found_is_not_called_text():
    text = "A line of the instrument's settings\n" * 2000 + "x,y\n" + BODY
    with pytest.raises(InputError, match=r"no numbers up to line \d+\. Remove"):
        load(text)
    assert pairs(load(text, header=2001)[0]) == POINTS


def test_long_rows_are_transposed():
    values = np.random.default_rng(0).normal(size=(2, 6000)).tolist()
    data, _ = load(lines([["study hours", *values[0]], ["mark", *values[1]]], " "))
    assert (data.x_names, data.x[:, 0].tolist(), data.y.tolist()) == (("study hours",), *values)


def test_the_header_and_the_direction_can_be_overruled():
    assert load("1,2\n" + BODY, header=1)[0].x_names == ("1",)
    assert load("x,y\nm,s\n" + BODY, header=2)[0].x_names == ("m",)
    assert pairs(load("2019,2020\n" + BODY, header="none")[0]) == [[2019, 2020], *POINTS]
    assert pairs(load("x,1,2\ny,5,7\n", transpose=True)[0]) == [[1, 5], [2, 7]]
    assert pairs(load(SAME_POINTS["in rows"], transpose=False)[0]) == [[3, 1], [14, 9]]
