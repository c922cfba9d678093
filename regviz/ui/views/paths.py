"""The descents on show, and how to draw long ones quickly: thinned history behind a detailed head."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import TypeAlias

import numpy as np

from regviz.analysis.race import Race
from regviz.core.descent.run import Run
from regviz.document.labels import model_labels
from regviz.document.scene import MAX_MODELS
from regviz.support.arrays import Array, Indices
from regviz.ui.drawing import Sketch, see_through
from regviz.ui.results import racing
from regviz.ui.state.scope import Scope
from regviz.ui.state.secrecy import shows_best
from regviz.ui.style.theme import DOTTED, HAND, MARKERS

_EARLY = 150
_HEAD = 60
_MIDDLE = 120
_MOST_DOTS = 80
_HEAD_SIZE = 13
_TANGLED = 12  # a path longer than so many plots is drawn thin
_FEW = 30  # steps, which however long are no tangle
_RING = 7  # how much larger a head is than the one that covers it

# The pixels of a run at these steps. NaN is out of sight.
Placing: TypeAlias = Callable[[Run, Indices], tuple[Array, Array]]


@dataclass(frozen=True)
class Track:
    run: Run
    step: int
    colour: str
    shape: str | None = None  # with none it is one of a crowd
    label: str = ""  # in a race
    shows_rest: bool = False  # the way that is still to go


def basin_colours(context: Scope) -> list[str]:
    """The lowest minimum has the selected model's colour, and the others have colours that no model has."""
    scene = context.scene
    taken = {entry.colour for entry in scene.models} | {HAND}
    free = (colour for colour in range(MAX_MODELS) if colour not in taken)
    return [context.theme.colour(colour) for colour in (scene.entry.colour, *free)]


def tracks_of(context: Scope, race: Race) -> tuple[Track, ...]:
    scene, theme, racers = context.scene, context.theme, racing(context)
    colours, labels = dict(enumerate(basin_colours(context))), model_labels(scene.models)

    def track(run: Run) -> Track:
        colour = colours.get(race.basins.reached.get(run, -1), theme.faint)
        return Track(run, min(context.playback.step, run.steps), colour)

    tracks = list(map(track, race.crowd))
    for entry, run in racers:
        # Where it is going is part of the answer, and a race's result is worth waiting for.
        named = replace(
            track(run), shape=MARKERS[entry.colour], shows_rest=shows_best(context) and len(racers) == 1
        )
        if len(racers) > 1 or not race.crowd:
            label = labels[entry.colour] * (len(racers) > 1)
            named = replace(named, colour=theme.colour(entry.colour), label=label)
        tracks.append(named)
    return tuple(tracks)


def steps_to_draw(step: int) -> Indices:
    """Every early and every recent step, and pairs in between so that a zigzag stays one."""
    if step <= _EARLY + _HEAD + 2 * _MIDDLE:
        return np.arange(step + 1)
    middle = (_EARLY * 1.06 ** np.arange(160)).astype(np.intp) // 2 * 2
    middle = middle[middle < step - _HEAD]
    return np.unique(
        np.concatenate([np.arange(_EARLY), middle, middle + 1, np.arange(step - _HEAD, step + 1)])
    )


def steps_to_come(track: Track) -> Indices:
    """From the present one on, or none if they are not shown."""
    if not track.shows_rest or track.step >= track.run.steps:
        return np.arange(0)
    return track.step + steps_to_draw(track.run.steps - track.step)


def draw_tracks(
    sketch: Sketch, tracks: Sequence[Track], place: Placing, between: Placing | None = None
) -> None:
    """Longer paths lie under shorter ones and are wider, so that none is hidden. The heads are drawn apart.

    ``between`` gives a path's line, where that takes more points than its steps.
    """
    line, racers = between or place, []
    for track in tracks:
        steps = steps_to_draw(track.step)
        path = line(track.run, steps)
        marks = place(track.run, steps) if between else path
        if track.shape is None:
            sketch.trail_px(*path, track.colour, 1.6)
            sketch.markers_px(marks[0][:1], marks[1][:1], track.colour, "o", 6, hollow=True)
            sketch.markers_px(marks[0][-1:], marks[1][-1:], track.colour, "o", 8)
            continue
        length = _length(*path) / sketch.rect.width()
        racers.append((length if track.step > _FEW else min(length, _TANGLED), track, path, marks))
        if len(rest := steps_to_come(track)):
            _draw_rest(sketch, *line(track.run, rest), track.colour)
    racers.sort(key=lambda each: -each[0])
    plain = sum(length <= _TANGLED for length, *_ in racers)
    for length, track, path, (across, down) in racers:
        if length > _TANGLED:
            sketch.trail_px(*path, see_through(track.colour, 0.5), 1 / sketch.theme.scale)
        else:
            plain -= 1
            sketch.trail_px(*path, track.colour, 2.4 + 0.9 * min(plain, 3))
        dot = 3.0 if length > _TANGLED else 5.5
        sketch.markers_px(across[1:_MOST_DOTS], down[1:_MOST_DOTS], track.colour, "o", dot)
    for _, track, _, (across, down) in racers:
        sketch.markers_px(across[:1], down[:1], track.colour, "o", 10, hollow=True)


def draw_heads(sketch: Sketch, tracks: Sequence[Track], place: Placing, size: float = _HEAD_SIZE) -> None:
    """Heads that meet nest as rings, with the first to finish in the middle."""
    racers = sorted((track for track in tracks if track.shape), key=lambda track: -track.run.steps)
    heads = np.array([place(track.run, np.array([track.step])) for track in racers]).reshape(-1, 2)
    for index, track in enumerate(racers):
        covering = int((np.hypot(*(heads[index + 1 :] - heads[index]).T) < sketch.theme.px(_RING)).sum())
        shape = track.shape if track.shape and not covering else "o"
        sketch.markers_px(heads[index, :1], heads[index, 1:], track.colour, shape, size + _RING * covering)


def _length(across: Array, down: Array) -> float:
    return float(np.nansum(np.hypot(np.diff(across), np.diff(down)).clip(0, 1e3)))


def _draw_rest(sketch: Sketch, across: Array, down: Array, colour: str) -> None:
    if _length(across, down) > 3 * sketch.rect.width():  # dots along a long zigzag are slow, and a blur
        sketch.trail_px(across, down, see_through(colour, 0.2), 1 / sketch.theme.scale)
    else:
        sketch.line_px(across, down, sketch.pen(see_through(colour, 0.6), 1.8, DOTTED))


def share_a_start(tracks: Sequence[Track]) -> bool:
    """Whether several racers all stand at one start."""
    return len(tracks) > 1 and all(
        each.step == 0 and np.array_equal(each.run.path[0], tracks[0].run.path[0]) for each in tracks
    )


def _exit(sketch: Sketch, across: Array, down: Array) -> tuple[float, float]:
    """About where the step between these two pixels crosses the edge."""
    rect, next_x, next_y = sketch.rect, *np.nan_to_num([across[1], down[1]])
    shares = [
        (min(max(end, low), high) - start) / (end - start)
        for start, end, low, high in (
            (across[0], next_x, rect.left(), rect.right()),
            (down[0], next_y, rect.top(), rect.bottom()),
        )
        if end != start
    ]
    share = min(max(min(shares, default=0.0), 0.0), 1.0)
    return across[0] + share * (next_x - across[0]), down[0] + share * (next_y - down[0])


def label_tracks(sketch: Sketch, tracks: Sequence[Track], place: Placing) -> None:
    """Each racer at its head, or where it left the view. Until they part, their start has one name."""
    rect, heads = sketch.rect, []
    if share_a_start(tracks):
        (across,), (down,) = place(tracks[0].run, np.array([0]))
        sketch.label_px(
            across, down - sketch.theme.px(_RING * len(tracks)), "start", sketch.theme.ink, side=(0, -1)
        )
        return
    for track in tracks:
        if track.label:
            across, down = place(track.run, steps_to_draw(track.step))
            is_seen = (across > rect.left()) & (across < rect.right()) & (down > rect.top())
            seen = np.flatnonzero(is_seen & (down < rect.bottom()))
            last = seen[-1] if len(seen) else 0
            has_left = track.run.status == "diverged" and last < len(across) - 1
            x, y = (
                _exit(sketch, across[last : last + 2], down[last : last + 2])
                if has_left
                else (across[last], down[last])
            )
            heads.append((x, y, track.label + ", diverging" * bool(has_left), track.colour))
    if heads:
        sketch.avoid_px(np.array([x for x, *_ in heads]), np.array([y for _, y, *_ in heads]))
    for index, (x, y, text, colour) in enumerate(sorted(heads, key=lambda head: head[1])):
        side = (1.15, -1.1 if 2 * index < len(heads) else 1.1)
        sketch.label_px(x, y, text, colour, side=side, size=0.92, bold=True)
