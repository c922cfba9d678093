"""Totals and other summary rows, and the real points that look like them."""

import json
import statistics
from functools import cache

import numpy as np
import pytest

from regviz.cli import main
from regviz.support.errors import InputError
from tests.document.tables.forms import NAMED, POINTS, lines
from tests.document.tables.reading import load, pairs
from tests.document.tables.writers import xlsx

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
LABELS = {"names": lambda _, name: name, "codes": lambda i, _: f"S{i:02}", "numbers": lambda i, _: i}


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


def test_totals_are_known_by_their_sums_and_categories_are_not_totals():
    data, notes = load("k,x,y\na,1,2\nb,2,5\nc,3,1\nd,4,4\nYhteensä,10,12\n")
    assert (len(data), notes) == (4, "Left out 1 of 5 rows as totals or summaries: line 6 (“Yhteensä”).")
    data, notes = load("x,y\n1,2\n2,4\n3,6\n4,8\n10,20\n")
    assert (len(data), notes) == (5, "Kept as data what may be totals or summaries: line 6.")
    assert len(load("x,y\n" + "1,2\n" * 9 + "9,18\n")[0]) == 9
    data, notes = load("k,x,y\nShell,1,2\nTotal,2,5\nShell,3,1\nTotal,4,4\n")
    assert len(data) == 4
    assert "may be totals or summaries: lines 3 (“Total”), 5 (“Total”)" in notes
