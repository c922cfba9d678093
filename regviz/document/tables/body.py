"""The rows below the header, sorted into data and everything else."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence

from regviz.document.tables.cells import form_of, is_text
from regviz.document.tables.layout import SPACES, Layout, Row, is_blank, is_comment, value_count
from regviz.document.tables.wording import MAX_LISTED, at_lines, counted

_ORDINARY_START = re.compile(r"[-+.$]?[^\W_]").match  # so the row is neither blank nor a comment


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
