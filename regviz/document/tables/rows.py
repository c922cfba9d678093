"""Which of the rows below the header belong to the table, with an account of the others."""

from collections import Counter, defaultdict, deque
from collections.abc import Iterator
from typing import TypeAlias

from regviz.document.tables.cells import STARTS_AS_VALUE, form_of, is_blank, is_comment, is_text, value_count
from regviz.document.tables.header import heading_above, next_header
from regviz.document.tables.layout import Layout
from regviz.document.tables.source import SAMPLE_ROWS, SPACES, Block, Row, Source
from regviz.document.tables.wording import MAX_LISTED, at_lines, counted, quoted

Line: TypeAlias = tuple[int, Row]

_COMMENT_STARTS = frozenset("#%/ \t")


class RowFilter:
    """Rows of words wait: only the next row of values shows whether they are in the table or below it."""

    def __init__(self, layout: Layout, source: Source) -> None:
        self._layout, self._delimiter = layout, source.delimiter
        self._counts = Counter[str]()
        self._places = defaultdict[str, list[tuple[int, str | None]]](list)
        self._header = source.head.rows[min(layout.header, default=layout.start) : layout.start]
        self._previous: Row = ()  # the last row with values
        self._waiting = deque[Line]()
        self.gaps = deque[int](maxlen=SAMPLE_ROWS)  # the last lines that follow a blank one
        self.end: Line | None = None  # the header of another table
        for i, row in enumerate(source.head.rows[: layout.start]):
            if i not in layout.header:
                self._skip("Skipped {} above the data", source.head.lines[i], row)

    def keep(self, block: Block) -> Iterator[Block]:
        """The rows of the table, each at its width."""
        width, key = self._layout.width, self._layout.key
        lines, rows = list[int](), list[Row]()
        # Of a block of plain numbers, only the first row can start another table.
        for line, row in zip(block.lines, block.rows, strict=False):
            is_plain = len(row) == width and STARTS_AS_VALUE(row[key]) and row[0][:1] not in _COMMENT_STARTS
            if is_plain and not self._waiting:
                self._previous = row
                lines.append(line)
                rows.append(row)
                continue
            for number, cells in self._release(line, row):
                if fitted := self._fit(number, cells):
                    lines.append(number)
                    rows.append(fitted)
            if self.end:
                break
        if block.numbers is None or self.end:
            yield Block(lines, rows, block.share)
        else:
            yield from (Block(lines[:-1], rows[:-1], block.share), block)

    def finish(self) -> Iterator[str]:
        """The notes."""
        for line, row in self._waiting:
            if not self.end or line < self.end[0]:
                self._skip("Skipped {} below the table", line, row)
        for reason, count in self._counts.items():
            yield f"{reason.format(counted(count, 'line'))}: {at_lines(self._places[reason], count)}."
        if self.end:
            line, row = self.end
            yield f"Stopped at line {line} ({quoted(self._text(row))}), the header of another table."

    def _release(self, line: int, row: Row) -> list[Line]:
        if row in self._header:
            self._skip("Read on past the header, repeated on {}", line, row)
            return []
        if self._layout.has_comments and is_comment(row):
            self._skip("Skipped {} of comment", line, row)
            return []
        if _is_note(row):
            self._waiting.append((line, row))
            return [self._waiting.popleft()] if len(self._waiting) > SAMPLE_ROWS else []
        released, between = [*self._waiting, (line, row)], [cells for _, cells in self._waiting]
        if self._previous and between:
            if header := next_header(self._previous, between, row, self._delimiter):
                self.end = next(each for each in released if each[1] is header)
                return []
            if header := heading_above(row, between, self._delimiter):
                self._skip("Read on past {} that may head another table", *released[between.index(header)])
            elif any(map(is_blank, between)):
                self.gaps.append(line)
        self._previous = row
        self._waiting.clear()
        return released

    def _fit(self, line: int, row: Row) -> Row | None:
        width = self._layout.width
        if len(row) == width and not is_blank(row):
            return row
        if _is_note(row):
            self._skip("Skipped {} of text", line, row)
        elif len(row) > width and self._ends_in_words(row):
            is_label = width - 1 not in self._layout.value_columns
            return [*row[: width - 1], self._text(row[width - 1 :])] if is_label else row[:width]
        elif len(row) > width:
            self._skip(f"Left out {{}} with more than {width} cells", line, row)
        elif self._delimiter == SPACES:  # nothing tells which of the cells is absent
            self._skip(f"Left out {{}} with fewer than {width} cells", line, row)
        else:
            return [*row, *[""] * (width - len(row))]
        return None

    def _ends_in_words(self, row: Row) -> bool:
        """Whether the extra cells are only a remark, and have not pushed numbers into other columns."""
        width, valued = self._layout.width, self._layout.value_columns
        extra = row[width:]
        is_pushed = any(is_text(cell) if j in valued else form_of(cell) for j, cell in enumerate(row[:width]))
        return is_blank(extra) or (not is_pushed and (is_text(extra[0]) or not value_count(extra)))

    def _text(self, row: Row) -> str:
        return (self._delimiter or " ").join(filter(None, row))

    def _skip(self, reason: str, line: int, row: Row) -> None:
        if not is_blank(row):
            self._counts[reason] += 1
            if len(self._places[reason]) < MAX_LISTED:
                is_json = self._text(row).startswith("{")  # which is for machines
                self._places[reason].append((line, None if is_json else self._text(row)))


def _is_note(row: Row) -> bool:
    return is_blank(row) or (not value_count(row) and is_text(next(filter(str.strip, row))))
