"""Whatever is assumed or left out is said, and nothing else."""

import numpy as np
import pytest

from tests.document.tables.forms import (
    BODY,
    CLEAN,
    CLEAN_POINTS,
    KEPT,
    NAMED,
    POINTS,
    SAME_AS_CLEAN,
    SAME_POINTS,
    each,
    lines,
)
from tests.document.tables.reading import load, pairs


@pytest.mark.parametrize("delimiter", [",", "\t", " "])
def test_a_clean_file_has_no_notes(delimiter):
    assert load(CLEAN.replace(",", delimiter))[1] == ""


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
    assert pairs(data) == CLEAN_POINTS
    assert note in notes


@pytest.mark.parametrize(
    ("text", "note"),
    [
        (SAME_POINTS["R, sorted"], "as row names"),
        (SAME_POINTS["Student ID"], "Passed over “Student ID”"),
        ("Oppilas,a,b\n" + each("{2},{0},{1}"), "may be only a row number"),
        (SAME_POINTS["results below"], "Stopped at line 7"),
        (SAME_POINTS["in rows"], "Transposed"),
        (lines(np.arange(35).reshape(5, 7) ** 2), "transpose it"),
        ("0,1\n" + BODY, "as data, not as a header"),
        ("# my data\n" + lines(POINTS, " "), "comment on line 1 as the header"),
        (KEPT["the middle of a line"][0], "may be totals or summaries: line 6"),
        ("x,y\n" + BODY + "\n0.99,2\n", "may be totals or summaries: line 8"),
        (KEPT["words in one row"][0], "may head another table"),
        (("Höhe,y\n" + BODY).encode("cp1252"), "Windows-1252"),
    ],
)
def test_what_was_assumed_is_said(text, note):
    assert note in load(text)[1]


@pytest.mark.parametrize(
    "text",
    [
        KEPT["a point after a blank line"][0],
        NAMED + "\nFlo,4,15\nGus,9,33\n",
        "x,y,remark\n" + each("{0},{1},") + "\n4,15,late\n",
        "#,x\n" + BODY,
    ],
)
def test_ordinary_tables_get_no_note(text):
    assert load(text)[1] == ""
