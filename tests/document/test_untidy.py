"""Tables as teachers keep them: each kind of untidiness, and the near misses that must be left alone."""

import contextlib
import io
import json
import statistics
from datetime import time, timedelta
from functools import cache
from pathlib import Path

import numpy as np
import openpyxl
import pytest
import xlwt
from hypothesis import given, settings
from hypothesis import strategies as st
from odf import opendocument, table

from regviz.cli import main
from regviz.support.errors import InputError
from tests.document.test_tables import PIECES, days, load, pairs, read
from tests.document.test_workbooks import ods, ods_cell, saved, xls, xlsx

FOLDER = Path(__file__).parent / "untidy"
CASES = json.loads((FOLDER / "expected.json").read_text(encoding="utf-8"))["files"]
POINTS = [[3, 14], [1, 9], [8, 30], [6, 21], [11, 37]]


def lines(rows, delimiter=","):
    return "".join(delimiter.join(map(str, row)) + "\n" for row in rows)


def each(pattern, labels=range(1, 6)):
    return "".join(pattern.format(*point, label) + "\n" for point, label in zip(POINTS, labels, strict=True))


BODY = lines(POINTS)
NAMED = "who,x,y\n" + each("{2},{0},{1}", ["Ann", "Bo", "Cy", "Di", "Ed"])


@pytest.mark.parametrize("name", CASES)
def test_the_command_line_reads_each_sample(name, capsys):
    case = CASES[name]
    status = main(["fit", str(FOLDER / name), *case["args"], "--json"])
    out, err = capsys.readouterr()
    if case.get("refused"):
        assert (status, out, "only one column" in err) == (2, "", True)
        return
    assert status == 0
    fit = json.loads(out)
    (x,), y = fit["x"], fit["y"]
    assert (fit["n"], x, y) == (case["n"], case.get("x", x), case.get("y", y))
    assert fit["coefficients"] == pytest.approx(case["coefficients"], rel=1e-9)
    if "never_says" in case:
        assert case["never_says"].lower() not in f"{x} {y} {err}".lower()


STATISTICS = {
    "mean": statistics.fmean,
    "sd": statistics.stdev,
    "population sd": statistics.pstdev,
    "variance": statistics.variance,
    "median": statistics.median,
    "q1": lambda values: statistics.quantiles(values, method="inclusive")[0],
    "n": len,
    "sum": sum,
    "min": min,
    "max": max,
}
FEET = [
    {"Keskiarvo": "mean"},
    {"Ortalama": "mean", "Standart sapma": "sd"},
    {"Écart-type": "population sd", "Moy.": "mean", "Effectif": "n"},
    {"最小": "min", "最大": "max", "中央値": "median"},
    {"N": "n"},
    {"SD": "sd", "Max": "max"},
    {"Összesen": "sum"},
    {"Дисперсия": "variance", "Нижний квартиль": "q1", "Среднее": "mean"},
]


@cache
def pupils(count, seed):
    """Their points, and a name for each."""
    random = np.random.default_rng(seed)
    x = random.uniform(0, 20, count)
    points = np.column_stack([x, 40 + 2 * x + random.normal(0, 5, count)]).round(1).tolist()
    return points, ["".join(name) for name in random.choice(list("abcdeklmu"), (count, 7)).tolist()]


def labelled(points, names, label):
    return [
        [LABELS[label](i, name), *point] for i, (name, point) in enumerate(zip(names, points, strict=True), 1)
    ]


@cache
def summary(statistic, count):
    return [STATISTICS[statistic](values) for values in zip(*pupils(count, count)[0], strict=True)]


LABELS = {"names": lambda _, name: name, "codes": lambda i, _: f"S{i:02}", "numbers": lambda i, _: i}


@pytest.mark.parametrize("foot", FEET, ids=lambda foot: " ".join(foot.values()))
@pytest.mark.parametrize("label", LABELS)
@pytest.mark.parametrize(
    ("count", "digits", "write"), [(5, 2, lines), (31, 1, lines), (12, 15, xlsx), (4000, 2, lines)]
)
def test_summary_rows_are_known_by_their_values(foot, label, count, digits, write):
    points, names = pupils(count, count)
    rows = [["ID", "x", "y"], *labelled(points, names, label)]
    rows += [[text, *(round(value, digits) for value in summary(name, count))] for text, name in foot.items()]
    data, notes = load(write(rows) if write is lines else write({"S": rows}))
    assert pairs(data) == points
    assert f"Left out {len(foot)} of" in notes


@pytest.mark.parametrize("count", [9, 12_000])
@pytest.mark.parametrize("names", [["mean"], ["sum"], ["mean", "sd"], ["n", "min", "max", "mean"]])
def test_summary_rows_need_no_label(count, names):
    points = np.random.default_rng(1).normal(50, 20, (count, 2)).round(1).tolist()
    foot = [[round(STATISTICS[name](values), 3) for values in zip(*points, strict=True)] for name in names]
    assert pairs(load(lines([["x", "y"], *points, *foot]))[0]) == points


@pytest.mark.parametrize("label", LABELS)
def test_real_last_points_stay(label):
    for seed in range(60):
        points, names = pupils(5 + seed, seed)
        if seed % 2:  # a near miss of the mean
            points = [*points[:-1], (np.mean(points[:-1], axis=0) + np.array([0, 0.2])).round(1).tolist()]
        data, notes = load(lines([["ID", "x", "y"], *labelled(points, names, label)]))
        assert (pairs(data), "summaries" in notes) == (points, False)


def test_answers_on_a_scale_stay_though_they_repeat_every_statistic():
    for seed in range(150):
        random = np.random.default_rng(seed)
        answers = random.integers(1, 3 + seed % 4, (5 + seed % 40, 2 + seed % 3)).tolist()
        rows = labelled(answers, pupils(len(answers), seed)[1], "names")
        assert len(load(lines([["who", *"abcd"[: len(answers[0])]], *rows]))[0]) == len(answers), seed


KEPT = {
    "a pupil called Max": (NAMED + "Max,7,25\n", 6),
    "Max above the mean": (NAMED + "Max,7,25\nMean,6,22.7\n", 6),
    "a state called SD": (NAMED + "SD,2,12\n", 6),
    "a coded point at the mean": ("k,x,y\n" + each("p{2},{0},{1}") + "p6,5.8,22.2\n", 6),
    "a numbered point at the mean": ("No,x,y\n" + each("{2},{0},{1}") + "6,5.8,22.2\n", 6),
    "the middle of a line": ("x,y\n1,2\n2,4\n4,8\n5,10\n3,6\n", 5),
    "a repeat of the largest": ("x,y\n" + BODY + "11,37\n", 6),
    "y = x from 0": ("x,y\n" + lines((i, i) for i in range(900)), 900),
    "zeros after small values": ("x,y\n" + each("0.4{2}3,0.3{2}7") * 4 + "0,0\n", 21),
    "zeros below small variances": ("x,y\n" + each("0.{0:02}123,0.{1:02}457") * 4 + "0,0\n", 21),
    "doubling": ("x,y\n" + lines((2**i, 3 * 2**i) for i in range(25)), 25),
    "a point after a blank line": ("x,y\n" + BODY + "\n12,41\n", 6),
    "groups apart": ("x,y\n" + BODY + "\nSecond day\n" + BODY, 10),
    "a repeated header": ("x,y\n" + BODY + "\nx,y\n" + BODY, 10),
    "words in one row": (NAMED + "Flo,ill,retake\nGus,4,15\n", 6),
    "units in one row": ("x,y\n" + BODY + "4 h,15 pts\n" + BODY, 10),
    "debts": ("x;y\n(1,5);(2,5)\n(3,5);(4,5)\n", 2),
    "years as data": ("1990,2001\n1991,2050\n1992,2140\n", 3),
    "years as data, with names": ("Ann,1961,1999\nBo,1950,2003\nCy,1972,2020\n", 3),
    "amounts like years": ("x,y\n1900,2000\n50,70\n300,420\n", 3),
    "a start at 0, 1": ("0,1\n0.1,1.105\n0.2,1.221\n0.3,1.35\n", 4),
    "a square table": (lines(np.arange(25).reshape(5, 5) ** 2), 5),
    "few rows under names": ("a,b,c,d,e,f\n1,2,3,4,5,6\n2,3,5,7,9,9\n", 2),
}


@pytest.mark.parametrize("form", KEPT)
def test_near_misses_keep_every_point(form):
    assert len(load(KEPT[form][0])[0]) == KEPT[form][1]


SAME_POINTS = {
    "R, sorted": "x y\n" + each("{2} {0} {1}", [7, 2, 30, 4, 15]),
    "R, a word last": "x\ty\tsex\n" + each("{2}\t{0}\t{1}\tf", [2, 3, 5, 8, 9]),
    "R, semicolons": '"x";"y"\n' + each('"{2}";{0};{1}', [2, 3, 5, 8, 9]),
    "R, commas": '"x","y"\n' + each('"{2}",{0},{1}', [12, 3, 5, 8, 9]),
    "pandas, filtered": ",x,y\n" + each("{2},{0},{1}", [40, 41, 47, 52, 90]),
    "pandas, twice": ",Unnamed: 0,x,y\n" + each("{2},{2},{0},{1}"),
    "a remark that has no name": "x\ty\n" + each("{0}\t{1}\tok"),
    **{
        name: f"{name},x,y\n" + each("{2},{0},{1}", [1001, 1002, 1005, 1003, 1010])
        for name in ("Student ID", "lfd. Nr.", "PassengerId", "学号", "№", "subject", "#")
    },
    "R's X": "X,x,z\n" + each("{2},{0},{1}"),
    "an ID between": "x,id,y\n" + each("{0},{2},{1}"),
    "settings above": "Gain,Offset\n2,0.5\n3,0.1\n\nx,y\n" + BODY,
    "settings above, wider": "Scale,1,2,3\nx,y\n" + BODY,
    "results below": "x,y\n" + BODY + "Steigung,Achsenabschnitt\n2.8,5.7\n",
    "results below, by row": NAMED + "\nSlope,2.8,0.1\nIntercept,5.7,0.9\n",
    "results below, under names": NAMED + "Fit,slope,intercept\nOLS,2.8,5.7\n",
    "a header below that starts with digits": "x,y\n" + BODY + "\n1st try,2nd try\n4,5\n",
    "a longer table below": "x,y\n" + BODY + "\nTable 2\nt,u,v\n" + "1,2,3\n4,5,7\n" * 6,
    "a table of years below": NAMED + "\nLand,2000,2010\nA,4,5\nB,6,8\n",
    "subtotals": NAMED.replace("Cy", "Subtotal,4,23\nCy") + "Subtotal,25,88\nTotal,29,111\n",
    "a mean on top": NAMED.replace("Ann", "Mean,5.8,22.2\nAnn"),
    "a mean and something unknown": "k,x,y\n" + each("p{2},{0},{1}") + "MW,5.8,22.2\nVK,0.68,0.51\n",
    "pandas' describe": NAMED
    + "count,5,5\nmean,5.8,22.2\nstd,3.962,11.432\nmin,1,9\n25%,3,14\n50%,6,21\nmax,11,37\n",
    "results beside": "x,y,,,\n" + each("{0},{1},,{2}", [",", ",", "Slope,2.9", ",", "Mean,22.2"]),
    "results with no header": "x,y\n" + BODY + "\n2.87,5.56\n0.15,1.03\n",
    "results in another language": NAMED + "\nSteigung,2.87,0.1\nAchsenabschnitt,5.6,0.9\n",
    "a mean of the IDs too": "ID,x,y\n" + each("{2},{0},{1}") + "3,5.8,22.2\n",
    "R, a row repeated": "x y\n" + each("{2} {0} {1}", [2, 2.1, 5, 7, 9]),
    "R, commas and a word": "x,y,g\n" + each("{2},{0},{1},a", [2, 4, 5, 7, 9]),
    "pandas, joined": ",x,y\n" + each("{2},{0},{1}", [0, 1, 2, 0, 1]),
    "times between": "x,at,y\n" + each("{0},9:0{2},{1}"),
    "three rows": "x,3,1,8,6,11\ny,14,9,30,21,37\nz,1,1,2,3,5\n",
    "summaries out of date": NAMED + "Mean,6,20\nSD,3,9\nMax,10,40\n",
    "totals and means in one row": NAMED + "All,29,22.2\n",
    "pandas' describe, below its index": ",x,y\n"
    + each("{2},{0},{1}")
    + "count,5,5\nmean,5.8,22.2\nstd,3.962,11.432\nmin,1,9\n25%,3,14\n50%,6,21\n75%,8,30\nmax,11,37\n",
    "R Markdown": "##   x y\n" + each("## {2} {0} {1}", [2, 3, 5, 8, 9]),
    "Stata": "   +-----+\n   | x y |\n   |-----|\n" + each("{2}. | {0} {1} |") + "   +-----+\n",
    "an ID in single quotes": "'OBS',x,y\n" + each("{2},{0},{1}"),
    "a column of one value": "const,x,y\n" + each("1,{0},{1}"),
    "in rows": "x,3,1,8,6,11\ny,14,9,30,21,37\n",
    "in rows, with a title": "Lab 2\n\nx;3;1;8;6;11\ny;14;9;30;21;37\nby me\n",
    "in rows, under names": "who,A,B,C,D,E\nx,3,1,8,6,11\ny,14,9,30,21,37\n",
    "in rows, typed": "x = [3, 1, 8, 6, 11]\ny = [14, 9, 30, 21, 37]\n",
    "in rows, with colons": "x: 3 1 8 6 11\ny: 14 9 30 21 37\n",
    "three header rows": "x,y\nm,s\n(avg),(avg)\n" + BODY,
    "degrees": "x y\n" + each("{0} ℉ {1} °C"),
    "pairs under a header": "(x, y)\n" + each("({0}, {1}),"),
}
UNNAMED = {
    "pairs on a line": "[" + ", ".join(f"({x}, {y})" for x, y in POINTS) + "]",
    "pairs in a set": "{" + ",".join(f"({x},{y})" for x, y in POINTS) + "}",
    "named pairs": each("P{2}({0}|{1})"),
    "pairs with semicolons": each("({0},0; {1},0)"),
    "lists in a list": json.dumps(POINTS),
    "a remark above": "# Measured: today\n" + lines(POINTS, " "),
    "a sentence above": "# Heights of plants\n" + each("{0} {1} 0.5"),
    "a sentence with a comma": "# Measured by Anna, in the lab\n" + BODY,
    "numbered rows": each("{2},{0},{1}"),
}


@pytest.mark.parametrize("form", SAME_POINTS)
def test_untidy_tables_give_the_same_points(form):
    data, _ = load(SAME_POINTS[form])
    assert (pairs(data), data.x_names) == (POINTS, ("x",))


@pytest.mark.parametrize("form", UNNAMED)
def test_untidy_tables_with_no_header_give_the_same_points(form):
    data, _ = load(UNNAMED[form])
    assert (pairs(data), data.y_name[:6]) == (POINTS, "Column")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("day,a,b\n" + each("{2},{0},{1}"), ("day", "a")),
        ("X,Y,Z\n" + each("{2},{0},{1}"), ("X", "Y")),
        ("ID,a\n" + each("{2},{0}"), ("ID", "a")),
        ("NO,a,b\n" + each("{2}.5,{0},{1}"), ("NO", "a")),
        ("Number of rooms,a,b\n" + each("{2},{0},{1}"), ("Number of rooms", "a")),
        (",a,b\n" + each("201{2},{0},{1}"), ("Column 1", "a")),
        ("date,time,a\n" + each("2024-01-1{2},9:0{2},{0}"), ("date", "a")),
        ("date,time,a\n" + each("2024-01-15,9:0{2},{0}"), ("time", "a")),
        ("smoker_yes,ill_yes_cured_no,a\n" + each("{0},{1},{2}"), ("smoker_yes", "ill_yes_cured_no")),
        ("Load,Length,\n(N),left,right\n" + each("{0},{1},2"), ("Load (N)", "Length left")),
        ("STAMP,RECORD,T\nTS,RN,Deg C\n,,Avg\n" + each("2024-01-1{2},{2},{0}"), ("STAMP", "T")),
        ("Land,2010,2005\n" + each("L{2},{0},{1}"), ("2010", "2005")),
        ("2019,2020\n" + BODY, ("2019", "2020")),
        ("Land,1/22/20,1/23/20\n" + each("L{2},{0},{1}"), ("1/22/20", "1/23/20")),
        (",People,\nLand,2000,2010\n" + each("L{2},{0},{1}"), ("2000", "2010")),
        (",Before,,After,\nwho,kg,cm,kg,cm\n" + each("p{2},{0},{1},2,3"), ("Before kg", "Before cm")),
        ("Load,Length,\n,left,right\n" + each("{0},{1},2"), ("Load", "Length left")),
        (",2019,,2020,\nLand,men,all,men,all\n" + each("p{2},{0},{1},2,3"), ("2019 men", "2019 all")),
    ],
)
def test_the_names_of_x_and_y(text, names):
    data, _ = load(text)
    assert (*data.x_names, data.y_name, len(data)) == (*names, 5)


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


def test_answers_on_a_scale_seldom_get_a_note():
    tables = (np.random.default_rng(seed).integers(1, 6, (8 + seed % 30, 2)) for seed in range(200))
    assert sum("summaries" in load("a,b\n" + lines(answers))[1] for answers in tables) <= 4


def test_a_point_taken_for_a_summary_can_be_kept(tmp_path, capsys):
    (path := tmp_path / "firms.csv").write_text(NAMED + "Total,7,25\nMean,6,22.7\n")
    assert pairs(load(path)[0]) == POINTS
    assert main(["fit", str(path), "--keep", "7", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["coefficients"] == pytest.approx(
        np.polyfit(*np.array([*POINTS, [7, 25]]).T, 1)[::-1]
    )
    assert "1 of 7 rows as totals or summaries: line 8 (“Mean”)" in err
    with pytest.raises(InputError, match="Line 9 cannot be kept"):
        load(path, keep=[9])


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


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"header": 0}, "from 1"),
        ({"header": 99}, "line 99"),
        ({"header": 99, "transpose": True}, "line 99"),
        ({"header": 5}, "no numbers below its header on line 5"),
        ({"encoding": "klingon"}, "no encoding"),
        ({"encoding": "hex"}, "no encoding"),
    ],
)
def test_bad_options_are_named(options, message):
    with pytest.raises(InputError, match=message):
        load(BODY, **options)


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


@pytest.mark.parametrize("count", [1, 40, 2000])
@pytest.mark.parametrize(
    "name", ["Année", "Höhe", "Größe", "Température", "Año", "Précipitação", "Længde", "°C", "µm"]
)
def test_western_names_at_any_length(name, count):
    assert load((f"{name},Länge\n" + BODY * count).encode("cp1252"))[0].x_names == (name,)


@pytest.mark.parametrize(
    ("page", "name"), [("cp932", "強度"), ("cp936", "成绩"), ("cp950", "時間"), ("cp1251", "Часы")]
)
def test_other_code_pages_are_read_by_name_or_as_the_systems(page, name, monkeypatch):
    content = (f"{name},y\n" + BODY).encode(page)
    data, notes = load(content, encoding=page)
    assert (data.x_names, notes) == ((name,), "")
    monkeypatch.setattr("locale.getencoding", lambda: page)
    data, notes = load(content)
    assert (data.x_names, page in notes) == ((name,), True)
    assert load(content.decode(page))[0].x_names == (name,)


def test_text_columns_keep_every_cell():
    names = [f"pupil {i}" for i in range(3000)]
    found = read(lines([["who", "x", "y"], *([name, i % 7, i] for i, name in enumerate(names))]))
    assert found.columns[0].text.split("\n") == names


@settings(max_examples=400)
@given(
    st.sampled_from([*SAME_POINTS.values(), *UNNAMED.values()]),
    st.lists(
        st.tuples(
            st.integers(0, 150), st.integers(0, 30), st.sampled_from([*PIECES, "Mean", "2001", "9:30"])
        ),
        max_size=4,
    ),
    st.sampled_from([None, None, "none", 1, 2, 7]),
    st.sampled_from([None, None, True, False]),
)
def test_mutated_tables_raise_only_input_errors_under_any_option(text, edits, header, transpose):
    for start, length, new in edits:
        text = text[:start] + new + text[start + length :]
    with contextlib.suppress(InputError):
        assert np.isfinite(pairs(load(text, header=header, transpose=transpose)[0])).all()


def sheet_of(rows):
    book = openpyxl.Workbook()
    for row in rows:
        book.active.append(row)
    return book, book.active


def test_hidden_rows_and_columns_are_passed_over_with_a_note():
    book, sheet = sheet_of(
        [[], [None, "old", "x", "y"], [None, 0, 99, 99], *([None, 7, *point] for point in POINTS)]
    )
    sheet.row_dimensions[3].hidden = sheet.column_dimensions["B"].hidden = True
    data, notes = load(saved(book))
    assert pairs(data) == POINTS
    assert "1 hidden row: line 3" in notes
    assert "“old” (hidden)" in notes


def test_hidden_rows_and_columns_of_an_xls_file():
    book = xlwt.Workbook()
    sheet = book.add_sheet("Data")
    for i, row in enumerate([["old", "x", "y"], [0, 99, 99], *([7 * x % 5, x, y] for x, y in POINTS)]):
        for j, cell in enumerate(row):
            sheet.write(i, j, cell)
    sheet.row(1).hidden = sheet.col(0).hidden = True
    data, notes = load(saved(book))
    assert pairs(data) == POINTS
    assert "1 hidden row: line 2" in notes


def test_hidden_and_merged_cells_of_an_ods_file():
    book = opendocument.load(io.BytesIO(ods({"S": [["x", "y"], [1, 2], [9, 9]]})))
    (sheet,) = book.spreadsheet.getElementsByType(table.Table)
    sheet.childNodes[-1].setAttribute("visibility", "collapse")
    merged = table.TableCell(valuetype="float", value=4, numberrowsspanned=2)
    for cells in ([merged, ods_cell(5)], [table.CoveredTableCell(), ods_cell(6)]):
        sheet.addElement(row := table.TableRow())
        for cell in cells:
            row.addElement(cell)
    data, notes = load(saved(book))
    assert pairs(data) == [[1, 2], [4, 5], [4, 6]]
    assert "1 hidden row: line 3" in notes


def test_merged_cells_make_no_points_of_their_own():
    book, sheet = sheet_of([["Title"], ["x", "y"], [1, 2], [], [3, 4], [5]])
    for cells in ("A1:B1", "A3:A4", "B3:B4", "A6:B6"):
        sheet.merge_cells(cells)
    data, notes = load(saved(book))
    assert (pairs(data), data.x_names) == ([[1, 2], [3, 4]], ("x",))
    assert "merged" in notes


def test_a_merged_title_gets_no_note_of_its_own():
    book, sheet = sheet_of([["Title"], ["x", "y"], *POINTS])
    sheet.merge_cells("A1:B1")
    assert "merged" not in load(saved(book))[1]


def test_formulas_with_no_stored_value_are_named_as_the_cause():
    with pytest.raises(InputError, match="no value for 3 formulas"):
        load(xlsx({"S": [["x", "y"], *([i, f"=2*{i}"] for i in range(3))]}))
    assert "no value for 1 formula" in load(xlsx({"S": [["x", "y"], *POINTS, [4, "=B2"]]}))[1]


def test_a_workbooks_times_and_durations_are_seconds():
    rows = [["t", "d"], [time(9, 2), timedelta(hours=30)], [time(9, 4, 5), timedelta(minutes=5)]]
    assert pairs(load(xlsx({"S": rows}))[0]) == [[32520, 108000], [32645, 300]]


@pytest.mark.parametrize("write", [xlsx, xls, ods])
def test_workbooks_can_run_along_rows(write):
    assert pairs(load(write({"S": [["Lab"], *zip(["x", "y"], *POINTS, strict=True)]}))[0]) == POINTS
