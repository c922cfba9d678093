import errno
import io
import json
import os
import subprocess
import sys
from argparse import ArgumentParser
from pathlib import Path

import numpy as np
import pytest

import regviz
from regviz.cli import COMMANDS, main
from regviz.cli.inputs import add_inputs, read_inputs
from regviz.core.fit import fit_points
from regviz.core.inference import infer
from regviz.document.lessons import lesson_titles
from tests.examples import LEE, TWO_LINES

ROOT = Path(regviz.__file__).parents[1]
BEFORE, AFTER = LEE
SPECIES = ["Pidgey"] * 5 + ["Weedle"] * 3 + ["Caterpie", "Eevee"]


@pytest.fixture(autouse=True)
def tables(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("five.csv").write_text("x,y\n0,1\n1,2\n2,3\n3,4\n4,5\n")
    rows = [f"{name},{x},{y}" for name, x, y in zip(SPECIES, BEFORE, AFTER, strict=True)]
    Path("lee.csv").write_text("\n".join(["species,before,after", *rows]))


@pytest.fixture
def result_of(capsys):
    def run(command):
        assert main([*command.split(), "--json"]) == 0
        return json.loads(capsys.readouterr().out, parse_constant=pytest.fail)

    return run


def process(*arguments, environment=None, **options):
    options.setdefault("stdout", subprocess.PIPE)
    command = [sys.executable, ROOT / "main.py", *arguments]
    return subprocess.run(command, stderr=subprocess.PIPE, env=os.environ | (environment or {}), **options)


def test_fit_gives_the_python_functions_numbers(result_of):
    result = result_of("fit lee.csv --loss huber --delta 30 --degree 2 --lambda 0.01")
    fit = regviz.fit(BEFORE, AFTER, loss="huber", delta=30, degree=2, lam=0.01)
    assert (result["n"], result["status"], result["objective"]) == (10, "optimal", fit.objective)
    assert result["coefficients"] == fit.coefficients.tolist()
    assert set(result["metrics"]) == {"mse", "rmse", "mae", "mbe", "r2", "adjusted_r2", "sse", "ssr", "sst"}
    np.testing.assert_allclose(eval(result["equation"], {"x": np.array(BEFORE, float)}), fit.predict(BEFORE))


@pytest.mark.parametrize("columns", ["--x after --y before", "--x 3 --y 2", "--x after", "--y before"])
def test_columns_by_name_by_position_or_by_default(result_of, columns):
    assert result_of(f"fit lee.csv {columns}")["coefficients"] == pytest.approx(
        np.polyfit(AFTER, BEFORE, 1)[::-1]
    )


def test_each_group_has_its_own_result(result_of):
    groups = result_of("fit lee.csv --group species")["groups"]
    assert groups["Weedle"]["coefficients"] == pytest.approx(np.polyfit(BEFORE[5:8], AFTER[5:8], 1)[::-1])
    assert (groups["Eevee"]["n"], groups["Eevee"]["status"]) == (1, "underdetermined")
    assert groups["Eevee"]["metrics"]["r2"] is None
    assert result_of("descend lee.csv --group species")["groups"]["Pidgey"]["status"] == "converged"
    assert "at least 2 points" in result_of("select lee.csv --group species")["groups"]["Eevee"]["note"]


def test_a_descent_stops_at_its_target(result_of):
    result = result_of("descend five.csv --scaling raw --alpha 0.0008 --until-loss 1e-4")
    assert (result["status"], result["steps"]) == ("target_reached", 7351)


@pytest.mark.parametrize("start", ["--start=-120,-4", "--start -120,-4"])
def test_a_descent_takes_a_negative_start_and_reports_divergence_as_a_result(result_of, start):
    command = f"descend lee.csv --scaling raw --reduction sum {start} --steps 1e5 --alpha"
    assert result_of(f"{command} 1e-6")["coefficients"] == pytest.approx([-149.2291, 2.556790], rel=5e-7)
    assert result_of(f"{command} 1e-5")["status"] == "diverged"


@pytest.mark.parametrize(("start", "minimum"), [("0,1", [1.01, 1.0]), ("8,-1", [8.94, -1.18])])
def test_the_start_decides_which_of_tukeys_minima_is_reached(result_of, start, minimum):
    np.savetxt("lines.txt", np.column_stack(TWO_LINES))
    result = result_of(f"descend lines.txt --loss tukey --delta 2 --scaling raw --start={start}")
    assert (result["status"], np.round(result["coefficients"], 2).tolist()) == ("converged", minimum)


def test_the_optimizer_its_batches_and_decay_reach_the_run(result_of):
    result = result_of("descend lee.csv --optimizer adam --alpha 20 --decay --batch 3 --seed 4 --steps 30")
    run = regviz.descend(BEFORE, AFTER, "adam", 20, steps=30, batch=3, seed=4, decay=True)
    assert result["coefficients"] == run.coefficients.tolist()


def test_select_scores_each_degree_with_each_lambda(result_of):
    result = result_of("select lee.csv --degrees 1-2,9 --lambdas 0,1 --folds loo")
    scores = {(score["degree"], score["lambda"]): score for score in result["scores"]}
    assert list(scores) == [(1, 0), (1, 1), (2, 0), (2, 1), (9, 0), (9, 1)]
    assert result["best"] == scores[2, 0]
    assert round(result["best"]["validation"] ** 0.5) == 63
    assert scores[9, 0]["validation"] is None
    assert result_of("select five.csv")["best"]["degree"] == 1


@pytest.mark.parametrize(
    ("command", "shown"),
    [
        ("fit five.csv", "ŷ = 1 + x"),
        ("fit lee.csv --group species", "with a fit to each group"),
        ("descend five.csv --scaling raw --alpha 0.15", "below 0.149219"),
        ("select lee.csv --degrees 1-3", "best"),
        ("--version", regviz.__version__),
        ("--help", "descend"),
        *((f"{name} --help", f"usage: regviz {name}") for name in COMMANDS),
    ],
)
def test_readable_output(capsys, command, shown):
    assert main(command.split()) == 0
    assert shown in capsys.readouterr().out


def test_lessons_are_listed_by_name(capsys):
    assert main(["lessons"]) == 0
    assert [line.split()[0] for line in capsys.readouterr().out.splitlines() if line] == list(lesson_titles())


def test_notes_go_to_standard_error_and_an_ambiguity_names_its_option(capsys):
    Path("dates.csv").write_text("day,y\n01/02/2020,1\n02/02/2020,NA\n03/02/2020,3\n")
    assert main(["fit", "dates.csv"]) == 2
    assert "--date-order" in capsys.readouterr().err
    assert main(["fit", "dates.csv", "--date-order", "dmy", "--decimal", "point", "--json"]) == 0
    out, err = capsys.readouterr()
    assert json.loads(out)["coefficients"][1] == pytest.approx(1)
    assert "Left out 1" in err


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("fit", "TABLE"),
        ("fti five.csv", "no command"),
        ("--colour", "--colour"),
        ("fit missing.csv", "missing.csv"),
        ("fit .", "Cannot read"),
        ("fit five.csv --x z", "no column"),
        ("fit five.csv --x 1 --x 2", "left for y"),
        ("fit lee.csv --y species", "text"),
        ("fit five.csv --sheet one", "sheet"),
        ("fit five.csv --loss l3", "--loss"),
        ("fit five.csv --degree 21", "degree"),
        ("fit five.csv --degree 1.5", "--degree"),
        ("fit five.csv --lambda -1e-3", "lambda"),
        ("fit five.csv --delta nan", "delta"),
        ("fit five.csv --log 1", "1 value of 0 or less"),
        ("fit lee.csv --log species", "not a predictor"),
        ("fit lee.csv --x species --log species", "have no log"),
        ("fit lee.csv --interact before species", "not a predictor"),
        ("fit lee.csv --x species --at Ditto", "no level “Ditto”"),
        ("fit lee.csv --at 1,2", "one value for each"),
        ("fit lee.csv --x before --x species --at 1", "a value for each predictor"),
        ("fit lee.csv --log before --at 0", "0 or less"),
        ("descend five.csv --start=1", "2 numbers"),
        ("descend five.csv --start=1,b", "--start"),
        ("descend five.csv --steps 1e12", "steps"),
        ("select five.csv --folds 6", "6 folds"),
        ("select five.csv --folds many", "folds"),
        ("select five.csv --degrees 5-1", "--degrees"),
        ("select five.csv --degrees 1-999999999", "--degrees"),
        ("render five.csv", "--output"),
        ("render five.csv -o out.png --size big", "--size"),
    ],
)
def test_bad_input_is_one_line_and_status_2(capsys, command, cause):
    assert main(command.split()) == 2
    out, err = capsys.readouterr()
    assert (out, err.count("\n")) == ("", 1)
    assert cause in err


def test_standard_input_under_an_ascii_locale_without_qt():
    environment = {
        "LC_ALL": "C",
        "PYTHONUTF8": "0",
        "PYTHONCOERCECLOCALE": "0",
        "PYTHONPROFILEIMPORTTIME": "1",
    }
    if sys.platform == "win32":  # where no variable sets the locale
        environment["PYTHONIOENCODING"] = "ascii"
    table = "Größe,y\n0,1\n1,0\n2,1\n3,4\n".encode()
    done = process("fit", "-", "--x", "Größe", "--degree", "2", input=table, environment=environment)
    assert done.returncode == 0
    assert "y_hat = 1 - 2x + x^2" in done.stdout.decode("ascii")
    assert b"PySide6" not in done.stderr


def test_a_closed_pipe_is_silent():
    reader, writer = os.pipe()
    os.close(reader)
    done = process("fit", "five.csv", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


def test_the_delta_that_was_used_is_reported(result_of):
    assert result_of("fit lee.csv --loss huber")["delta"] == regviz.fit(BEFORE, AFTER, loss="huber").delta > 1
    assert result_of("fit lee.csv")["delta"] is None


def test_select_gives_verdicts_and_the_simplest_model(result_of):
    result = result_of("select lee.csv --degrees 0-5")
    verdicts = [score["verdict"] for score in result["scores"]]
    assert verdicts == regviz.cross_validate(BEFORE, AFTER, range(6)).verdicts[:, 0].tolist()
    assert (verdicts[0], verdicts[2], verdicts[5]) == ("underfit", "good", "overfit")
    assert result["simplest"] == result["best"] == result["scores"][2]


def reference_cases(shared):
    cases = json.loads((shared / "reference" / "models.json").read_text())
    return [
        case
        for name, each in cases.items()
        if name != "_about"
        for case in (each if isinstance(each, list) else [each])
    ]


def test_every_reference_model_matches_r(shared, capsys):
    for case in reference_cases(shared):
        arguments = [str(shared / "reference" / case["file"]), *case["args"]]
        assert main(["fit", *arguments, "--json"]) == 0
        found = json.loads(capsys.readouterr().out)
        found |= found["metrics"] | (found["inference"] or {})
        for key in case.keys() - {"file", "args", "r_terms", "predictions", "most_influential"}:
            np.testing.assert_allclose(found[key], case[key], rtol=1e-6, err_msg=f"{case['args']}: {key}")
        for ours, theirs in zip(found.get("predictions", ()), case.get("predictions", ()), strict=True):
            for key in theirs:
                np.testing.assert_allclose(ours[key], theirs[key], rtol=1e-6)
        if point := case.get("most_influential"):
            add_inputs(parser := ArgumentParser())
            parser.add_argument("--at")
            data, model = read_inputs(parser.parse_args(arguments))
            inference = infer(fit_points(data.training, model))
            assert (row := inference.cooks_distance.argmax()) == point["row_from_0"]
            for key in ("leverage", "studentized", "cooks_distance"):
                assert getattr(inference, key)[row] == pytest.approx(point[key], rel=1e-6)


def test_a_place_to_predict_at_is_in_the_tables_own_units(result_of):
    result = result_of("fit lee.csv --x before --x species --log before --log after --at 100,Weedle")
    assert result["terms"] == [
        "intercept",
        "log(before)",
        "species = Eevee",
        "species = Pidgey",
        "species = Weedle",
    ]
    assert (result["y"], result["predictions"][0]["x"]) == ("log(after)", [100, "Weedle"])
    assert result["predictions"][0]["value"] == pytest.approx(
        np.dot(result["coefficients"], [1, np.log(100), 0, 0, 1])
    )
    assert result_of("fit lee.csv --loss mae --at 100")["predictions"][0]["confidence"] is None


def test_numbers_can_be_levels(result_of):
    result = result_of("fit five.csv --x 1 --category 1")
    assert (result["coefficients"], result["inference"]) == (pytest.approx([1, 1, 2, 3, 4]), None)


def test_a_closed_pipe_is_silent_as_windows_reports_it(capsys, monkeypatch):
    class Closed(io.StringIO):
        def flush(self):
            raise OSError(errno.EINVAL, "Invalid argument")

    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", "win32")
        patch.setattr(sys, "stdout", Closed())
        assert main(["--version"]) == 141
    assert capsys.readouterr().err == ""
