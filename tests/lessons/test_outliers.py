"""What the lesson on outliers says, against its file."""

from dataclasses import replace
from functools import partial
from itertools import combinations, pairwise

import numpy as np
import pytest

from regviz.document.between import has_between
from regviz.ui.panels.controls.offering import offered
from tests.lessons.claims import fit, fits, lesson, race, residuals, right_choice, run, says, scene_of, slope

scene = partial(scene_of, "outliers")
SWEEP = ("A small δ acts like MAE", "A middling δ caps the outlier", "A large δ acts like MSE")


def slopes(title):
    return [slope(line) for line in fits(scene(title))]


def test_only_mse_follows_a_point_upwards():
    tidy, wild, further = map(slopes, ("A second loss", "One wild point", "Further still"))
    assert tidy[0] == pytest.approx(tidy[1], abs=0.05)
    assert tidy[0] + 0.2 < wild[0] < further[0] - 0.2
    assert [wild[1], further[1]] == pytest.approx([tidy[1]] * 2)
    assert right_choice(scene("One wild point")) == "Only MSE's"


@pytest.mark.parametrize("title", ["One wild point", "Far out in x", "On MAE, a fixed step chatters"])
def test_the_mae_line_is_the_only_best_one(title):
    """With a tie, another machine might draw another line. A best line goes through two points."""
    points = scene(title).data.training
    x, y = points.x[:, 0], points.y
    lines = [np.polyfit(x[[*pair]], y[[*pair]], 1) for pair in combinations(range(len(x)), 2)]
    losses = np.array([abs(y - np.polyval(line, x)).sum() for line in lines])
    for best in np.flatnonzero(losses < losses.min() + 1e-9):
        assert fit(scene(title), loss="mae").coefficients == pytest.approx(lines[best][::-1])


def test_the_outlier_pulls_hardest_under_mse():
    squared = scene("Every point pulls on the line")
    assert squared.model.loss == "mse"
    assert abs(residuals(squared, fit(squared))).argmax() == squared.data.y.argmax()
    assert scene("Under MAE, far pulls no harder than near").model.loss == "mae"


def test_delta_glides_from_the_mae_line_to_the_mse_line():
    sweep = [scene(title) for title in SWEEP]
    assert all(has_between(*pair) for pair in pairwise(sweep))
    document = lesson("outliers")
    first = document.scenes.index(sweep[0])
    assert list(document.scenes[first : first + 3]) == sweep
    assert offered(replace(document, current=first)) == ("delta",)

    mse, mae, _ = slopes(SWEEP[0])
    small, middling, large = ((slope(fit(each)) - mae) / (mse - mae) for each in sweep)
    assert abs(small) < 0.2 < middling < 0.7
    assert large == pytest.approx(1)
    outside = [np.flatnonzero(abs(residuals(each, fit(each))) > each.model.delta).tolist() for each in sweep]
    assert len(outside[0]) > 5
    assert outside[1:] == [[sweep[0].data.y.argmax()], []]


def test_log_cosh_is_close_to_huber_at_one():
    smooth = scene("Log-cosh rounds the corners")
    huber, logcosh = fits(smooth)
    assert (huber.delta, logcosh.model.loss) == (1, "logcosh")
    assert residuals(smooth, logcosh) == pytest.approx(residuals(smooth, huber), abs=0.1)

    says(scene("Log-cosh: one smooth curve"), r"\log(\cosh r)", "r^2/2")
    r, rho = np.array([0.1, 1.0, 5.0, 6.0]), logcosh.model.rho
    small, _, large, larger = losses = [rho.total(each) for each in r[:, None]]
    assert losses == pytest.approx(np.log(np.cosh(r)))
    assert (small, larger - large) == pytest.approx((0.1**2 / 2, 1), rel=0.01)
    says(smooth, r"\tanh r")
    pulls = [(rho.total(each + 1e-6) - rho.total(each)) / 1e-6 for each in r[:, None]]
    assert pulls == pytest.approx(np.tanh(r), rel=1e-4)


def test_a_point_far_out_in_x_tilts_both_until_it_is_muted():
    far = scene("Far out in x")
    assert max(slopes("Far out in x")) < 0 < min(slopes("A second loss"))
    assert max(slope(fit(far, loss=loss)) for loss in ("huber", "logcosh")) < 0
    assert right_choice(far) == "Both"
    assert slopes("Try the fit without it") == pytest.approx(slopes("A second loss"))


def test_a_fixed_step_chatters_and_a_decaying_one_settles():
    hops = np.linalg.norm(np.diff(run(scene("On MAE, a fixed step chatters")).path, axis=0), axis=1)
    assert hops[-10:].min() > 0.25
    fixed, decaying = (
        (each.objectives[-20:] - each.optimum).mean() for each in race(scene("A decaying step settles"))
    )
    assert decaying < 0.05 < 0.2 < fixed


def test_the_written_decay_is_the_one_used():
    shown = scene("A decaying step settles")
    says(shown, r"\alpha / 2^{t/100}")
    assert run(shown).schedule.rate(250) == pytest.approx(shown.entry.descent.alpha / 2**2.5)
