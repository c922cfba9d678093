"""Rows that sum up the others, and so are not points."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from regviz.support.arrays import Array

TOTAL_LABEL = re.compile(
    r"(?:grand |sub-? ?|overall |column )?"
    r"(?:totals?(?: .{1,30})?|.{1,30} total|sums?|means?|averages?|avg|median|std?\.? ?dev|standard deviation"
    r"|summe|gesamt(?:summe)?|insgesamt|mittelwert|durchschnitt|totale|totaal|somme|moyenne|suma|summa|soma"
    r"|promedio|razem|celkem|итого|всего|合計|合计|总计|平均|합계|Σ)"
    r"\.?(?: ?\(.{0,30}\))? ?:?",
    re.IGNORECASE,
)
_FEWEST_SUMMED = 3
_FEWEST_BEYOND_CHANCE = 8  # x = 1, 2, 3, 4, 10 with y = 2x is a lesson on leverage


def find_totals(
    in_numbers: Sequence[dict[int, str]],
    in_text: Sequence[dict[int, str]],
    numbers: Sequence[Array],
    length: int,
) -> tuple[dict[int, str | None], dict[int, str | None]]:
    """The rows that are totals and those that only may be, each with its label if it has one.

    ``in_numbers`` and ``in_text`` hold each such column's cells that read like “Total”. Among text the word
    may be a category, so there it counts only if it is used once, at the foot or beside the right sums.
    """
    labels = {row: label for column in (*in_text, *in_numbers) for row, label in column.items()}
    totals = {row for column in in_numbers for row in column}
    uses = Counter(labels.values())
    lone = totals | {row for row, label in labels.items() if uses[label] == 1}
    foot = length
    while foot - 1 in lone:
        foot -= 1
    totals.update(range(foot, length))
    if 0 in lone and _is_sum(numbers, 0):
        totals.add(0)
    doubtful = set(labels)
    if length > _FEWEST_SUMMED and not totals and _is_sum(numbers, length - 1):
        (totals if in_text or length > _FEWEST_BEYOND_CHANCE else doubtful).add(length - 1)
    if len(totals) == length:
        totals = set()
    return {row: labels.get(row) for row in totals}, {
        row: labels.get(row) for row in sorted(doubtful - totals)
    }


def _is_sum(numbers: Sequence[Array], row: int) -> bool:
    """Whether each of the row's numbers, at least two of them, is the sum of the rest of its column."""
    filled = [values for values in numbers if np.isfinite(values[row]) and values[row]]
    with np.errstate(all="ignore"):
        return len(filled) >= 2 and all(
            np.isclose(np.sum(values, where=~np.isnan(values)), 2 * values[row], rtol=1e-6, atol=0)
            for values in filled
        )
