"""The short table: a row for each job, with its range and its worst case."""

import re

from benchmarks.harness import figures

HEADER = """\
| Job | Baseline | regviz | Speed-up | Worst case | Target | Met |
|---|---|--:|--:|---|--:|---|"""
# Each title gathers the rows whose job starts with its pattern. Any other row with a target stands alone.
_JOBS = {
    "Start to the first painted fit": "Start",
    "Memory at the first painted fit": "Memory at",
    "A moved point until its fit and contours are repainted": "Move a point until the fit",
    "The same, against matplotlib's best case": "Against blitting",
    "A lesson's slowest scene until all is drawn": "A lesson's",
    "Frame interval p99, in a drag or in playback": "Frame interval",
    "Share of frames with a new fit, in a drag": "Time between repaints",
    "Longest frame while saving, opening or exporting": ".*: longest frame",
    "Peak memory at a million points": "Peak memory: ",
    "Exact MSE": "Exact mse, degree",
    "Exact MAE and quantile": "Exact (mae|quantile), degree",
    "Exact Huber": "Exact huber, degree",
    "Exact log-cosh": "Exact logcosh, degree",
    "A 128×128 loss surface": "128×128",
    "A fit with its standard errors and p": "A fit with standard",
    "Leverage, studentized residuals and Cook's distance": "Leverage",
    "A spline for each of three levels": "A spline",
    "A degree sweep under MSE": "MSE, 15 degrees",
    "Lasso, 100 λ × 10 folds": "Lasso",
    "Bias and variance under MSE": "MSE bias and variance, 100 samples",
    "Sweeps under MAE, Huber and Tukey": r"(mae|huber|tukey), (10 degrees|30 λ)",
    "Bias and variance under MAE, Huber and Tukey": "(mae|huber|tukey) bias",
    "Descent to the minimum": r"\w+ descent to",
    "`regviz fit`, start to exit": "`regviz fit`",
    "Reading a clean CSV of a million rows": "Read a clean",
    "Reading an untidy one": "Read a CSV",
}


def summary(rows):
    jobs = {title: [] for title in _JOBS}
    for row in rows:
        title = next((title for title, pattern in _JOBS.items() if re.match(pattern, row.job)), None)
        if title or row.met is not None or not row.agrees:
            jobs.setdefault(title or row.job, []).append(row)
    return "\n".join([HEADER, *(_line(title, found) for title, found in jobs.items() if found)])


def _line(title, rows):
    """The ranges cover every case. The worst does least against its target or, with none, is slowest."""
    judged = [row for row in rows if row.met is not None]
    cases = judged or rows
    worst = min(cases, key=lambda row: row.speedup / row.target if judged else -row.ours)
    # Its job is named only as far as it differs from the others'.
    shared = set.intersection(*({*_parts(row)} for row in cases))
    case = ", ".join(filter(None, [*(part for part in _parts(worst) if part not in shared), worst.size]))
    if len(rows) > 1:
        case += f": {figures(worst.speedup)}×" if judged else f": {worst.amount(worst.ours)}"
    met = sum(row.met for row in judged)
    verdict = "yes" if met == len(judged) else f"**{met} of {len(judged)}**" if met else "**no**"
    cells = [
        title,
        ", ".join(dict.fromkeys(row.baseline for row in rows)),
        _range([row.ours for row in rows], worst.amount),
        _range([row.speedup for row in rows if row.speedup], _times),
        case,
        _range([row.target for row in judged], _times),
        verdict * bool(judged) if all(row.agrees for row in rows) else "**answers differ**",
    ]
    return f"| {' | '.join(cells)} |"


def _parts(row):
    return re.split("[,:] ", row.job)


def _times(ratio):
    return f"{figures(ratio)}×"


def _range(values, text):
    return " to ".join(dict.fromkeys(text(end(values)) for end in (min, max))) if values else ""
