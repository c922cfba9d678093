"""The rows below the header, sorted into data and everything else: comments, notes and totals."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

import numpy as np

from regviz.core.data import Array
from regviz.document.tables.cells import form_of, is_text
from regviz.document.tables.layout import SPACES, Layout, is_blank, is_comment, value_count
from regviz.document.tables.source import Row
from regviz.document.tables.wording import MAX_LISTED, at_lines, counted

_ORDINARY_START = re.compile(r"[-+.$]?[^\W_]").match  # so the row is neither blank nor a comment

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


class RowFilter:
    """Passes rows of the table's width, and keeps account of the others."""

    def __init__(self, layout: Layout, delimiter: str) -> None:
        self._layout = layout
        self._delimiter = delimiter
        self._counts = Counter[str]()
        self._places = defaultdict[str, list[tuple[int, str]]](list)

    @property
    def notes(self) -> list[str]:
        return [
            f"{reason.format(counted(count, 'line'))}: {at_lines(self._places[reason], count)}."
            for reason, count in self._counts.items()
        ]

    def skip(self, reason: str, line: int, row: Row) -> None:
        self._counts[reason] += 1
        if len(self._places[reason]) < MAX_LISTED:
            self._places[reason].append((line, (self._delimiter or " ").join(filter(None, row))))

    def data(
        self, lines: Sequence[int], rows: Sequence[Row], *, is_last: bool
    ) -> tuple[list[int], list[Row]]:
        width, end = self._layout.width, len(rows)
        while is_last and end and _is_note(rows[end - 1]):
            end -= 1
        kept_lines, kept = [], []
        for line, row in zip(lines, rows[:end], strict=False):
            is_plain = len(row) == width and _ORDINARY_START(row[0])
            if fitted := row if is_plain else self._fit(line, row):
                kept_lines.append(line)
                kept.append(fitted)
        for line, row in zip(lines[end:], rows[end:], strict=True):
            if not is_blank(row):
                self.skip("Skipped {} below the table", line, row)
        return kept_lines, kept

    def _fit(self, line: int, row: Row) -> Row | None:
        width = self._layout.width
        if is_blank(row):
            return None
        if self._layout.has_comments and is_comment(row):
            self.skip("Skipped {} of comment", line, row)
        elif len(row) == width:
            return row
        elif _is_note(row):
            self.skip("Skipped {} of text", line, row)
        elif len(row) > width:
            if self._ends_in_words(row):
                is_label = width - 1 not in self._layout.value_columns
                last = self._delimiter.join(filter(None, row[width - 1 :])) if is_label else row[width - 1]
                return [*row[: width - 1], last]
            self.skip(f"Left out {{}} with more than {width} cells", line, row)
        elif self._delimiter == SPACES:  # nothing tells which of the cells is absent
            self.skip(f"Left out {{}} with fewer than {width} cells", line, row)
        else:
            return [*row, *[""] * (width - len(row))]
        return None

    def _ends_in_words(self, row: Row) -> bool:
        """Whether the extra cells are only a remark, and have not pushed numbers into other columns."""
        width, valued = self._layout.width, self._layout.value_columns
        extra = row[width:]
        in_place = not any(
            is_text(cell) if j in valued else form_of(cell) for j, cell in enumerate(row[:width])
        )
        is_remark = is_text(extra[0]) or not value_count(extra)
        return is_blank(extra) or (in_place and is_remark)


def _is_note(row: Row) -> bool:
    return is_blank(row) or (not value_count(row) and is_text(next(filter(str.strip, row))))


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
