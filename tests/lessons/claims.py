"""For checking what the bundled lessons say against the files that ship."""

import math
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise
from statistics import NormalDist

import numpy as np

from regviz.core.descent.curvature import scattered_starts
from regviz.core.descent.run import run_descent
from regviz.core.fit import fit_points
from regviz.core.objective import Objective
from regviz.core.simulation.bias_variance import decompose, sample_fits
from regviz.core.validation.cross_validation import sweep
from regviz.document.io.storage import load
from regviz.document.lessons import lesson_paths
from regviz.support.tasks import finish

UNIT_INTERVAL = np.linspace(0, 1, 201)


@cache
def lesson(name):
    return finish(load(lesson_paths()[name]))


def scene_of(name, title):
    (scene,) = (each for each in lesson(name).scenes if each.narration.title == title)
    return scene


def says(scene, *phrases):
    """Whole phrases, so that 58 is not found in 580 or in −58."""
    words = f"{scene.narration.caption} {scene.narration.answer}".replace("−", "-")
    for phrase in phrases:
        assert re.search(rf"(?<![\w.-]){re.escape(phrase)}(?![.,]?\d)", words), f"{phrase!r} not in {words!r}"


def right_choice(scene):
    return scene.narration.choices[scene.narration.correct]


def fit(scene, **changes):
    return fit_points(scene.data.training, replace(scene.model, **changes))


def fits(scene):
    return [fit_points(scene.data.training, entry.model) for entry in scene.models]


def slope(line):
    return line.coefficients[1]


def residuals(scene, line):
    return scene.data.training.y - line.predict(scene.data.training.x)


def objective(scene):
    return Objective(scene.data.training, scene.model)


def run(scene, **changes):
    return finish(run_descent(objective(scene), fit(scene), replace(scene.entry.descent, **changes)))


def race(scene):
    return [run(replace(scene, selected=index)) for index in range(len(scene.models))]


def ends_of_many_starts(scene):
    starts = [scene.entry.descent.start, *scattered_starts(objective(scene))]
    return np.array([run(scene, start=start).coefficients for start in starts])


def swept(scene, degrees=None, lams=None):
    data, degrees = scene.data, degrees or range(scene.study.max_degree + 1)
    return finish(sweep(data.training, scene.model, degrees, lams or [0], scene.study.validation, data.tests))


def parts(scene, degrees=range(10), lams=(0,)):
    return finish(
        decompose(scene.data.training, scene.model, scene.population, scene.study.sampling, degrees, lams)
    )


def cloud(scene):
    found = finish(sample_fits(scene.data.training, scene.model, scene.population, scene.study.sampling))
    return found.predict(UNIT_INTERVAL[:, None])


def miss(scene, heights):
    """The root mean square distance from the true curve."""
    return math.sqrt(np.mean((heights - scene.truth.truth(UNIT_INTERVAL)) ** 2))


def outside_least_squares_band(scene):
    """For each point, from the least x to the greatest, whether the 80% band misses it."""
    errors = residuals(scene, fit(scene, loss="mse"))
    reach = NormalDist().inv_cdf(0.9) * errors.std(ddof=2)
    return (abs(errors) > reach)[scene.data.x[:, 0].argsort()]


def falls(values):
    assert np.size(values) > 1
    return all(later <= earlier + 1e-12 for earlier, later in pairwise(np.ravel(values)))
