"""Rows that sum up the others, and so are not points."""

import re
from collections import Counter
from collections.abc import Sequence

import numpy as np

from regviz.core.data import Array

TOTAL_LABEL = re.compile(
    r"(?:grand |sub-? ?|overall |column )?"
    r"(?:totals?|sums?|means?|averages?|avg|median|std\.? ?dev|st\.? ?dev|standard deviation"
    r"|summe|gesamt(?:summe)?|insgesamt|mittelwert|durchschnitt|totale|totaal|somme|moyenne|suma|summa|soma"
    r"|promedio|razem|celkem|итого|всего|合計|合计|总计|平均|합계|Σ)"
    r"\.?(?: ?\(.{0,30}\))? ?:?",
    re.IGNORECASE,
)
_FEWEST_SUMMED = 4  # 1, 2, 3, 6 is more likely to be data


def total_rows(
    labelled: Sequence[tuple[dict[int, str], bool]], numbers: Sequence[Array], length: int
) -> set[int]:
    """``labelled`` has each column's cells that read like “Total”, and whether it is a column of text.

    In a column of text such a word may be a category, so there it counts only once, and at an end.
    """
    rows = {row for labels, is_text in labelled if not is_text for row in labels}
    lone = set(rows)
    for labels, _ in labelled:
        uses = Counter(labels.values())
        lone.update(row for row, label in labels.items() if uses[label] == 1)
    last = length - 1
    while last in lone:
        last -= 1
    rows.update(range(last + 1, length))
    if 0 in lone and is_sum(numbers, 0):
        rows.add(0)
    if length > _FEWEST_SUMMED and not rows and is_sum(numbers, length - 1):
        rows.add(length - 1)
    return rows if len(rows) < length else set()


def is_sum(numbers: Sequence[Array], row: int) -> bool:
    """Whether each of the row's numbers, at least two of them, is the sum of the rest of its column."""
    filled = [values for values in numbers if np.isfinite(values[row]) and values[row]]
    with np.errstate(all="ignore"):
        return len(filled) >= 2 and all(
            np.isclose(np.sum(values, where=~np.isnan(values)), 2 * values[row], rtol=1e-6, atol=0)
            for values in filled
        )
