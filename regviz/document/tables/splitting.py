"""Lines into cells, and which delimiter does that."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from regviz.document.tables.cells import form_of
from regviz.document.tables.layout import SPACES, Row, is_comment, value_count

# The rarer in ordinary text, the earlier.
DELIMITERS = ("\t", ";", "|", ",", SPACES)
_WORD = re.compile(
    r"""  "([^"]*)" | (
    (?: ^ (?: \#+ | %+ | // ) [ ]* )?                                 # a comment mark is no cell of its own
    (?: \d\d? [ ] [A-Z][a-z]{2,8} [ ] \d{4} (?!\S)                       # 5 Jan 2024
      | [A-Z][a-z]{2,8} [ ] \d\d? , [ ] \d{4} (?!\S)                     # Jan 5, 2024
      | [(\[] \S*
      | [^ \t]+ (?: [ ] [(\[] [^\d)\]]{1,20} [)\]] )? )               # time (s)
    (?: (?<=\d) [ ] [%€] (?!\S) )? )                                  # 12 %
    """,
    re.VERBOSE,
)
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_SCORED_LINES = 100


@dataclass(frozen=True)
class Splitter:
    delimiter: str
    width: int = 0  # of text in columns, where a cell may have single spaces in it

    @classmethod
    def of(cls, lines: Sequence[str]) -> "Splitter":
        """The first delimiter that finds about as many rows of numbers as any other."""
        numbered = [line for line in lines if re.search(r"\d", line)]
        sample = ([line for line in numbered if not is_comment([line])] or numbered)[-_SCORED_LINES:]
        text = "".join(sample)
        rows = {mark: cls(mark).split(sample, 1)[1] for mark in DELIMITERS if mark in text}
        scores = {mark: sum(map(_score, split)) for mark, split in rows.items()}
        if "," in rows and SPACES in rows and _has_commas_inside_numbers(rows[SPACES], rows[","]):
            scores[","] = 0
        best = max(scores.values(), default=0)
        delimiter = next((mark for mark, score in scores.items() if score and 2 * score >= best), ",")
        if delimiter != SPACES:
            return cls(delimiter)
        ways = [row for line in sample for row in (_words(line), _WIDE_GAP.split(line.strip()))]
        widths = Counter(len(row) for row in ways if len(row) > 1 and value_count(row))
        return cls(SPACES, widths.most_common(1)[0][0])

    def split(self, lines: Sequence[str], first: int) -> tuple[Sequence[int], Sequence[Row]]:
        """The rows, and the line that each starts on when the lines count from ``first``."""
        numbers = range(first, first + len(lines))
        if self.delimiter == SPACES:
            return numbers, [self._columns(line) for line in lines]
        try:
            rows = list(csv.reader(lines, delimiter=self.delimiter, skipinitialspace=True, strict=True))
            if len(rows) == len(lines):
                return numbers, rows
        except csv.Error:
            pass
        starts, rows, start = [], [], 0
        while start < len(lines):
            row, length = self._record(lines, start)
            starts.append(first + start)
            rows.append(row)
            start += length
        return starts, rows

    def _columns(self, line: str) -> Row:
        words = _words(line)
        if len(words) != self.width and len(cells := _WIDE_GAP.split(line.strip())) == self.width:
            return cells
        return words

    def _record(self, lines: Sequence[str], start: int) -> tuple[list[str], int]:
        """One row and its number of lines. A stray quote must not swallow the rows below it."""
        line = lines[start]
        rest = (f"{lines[i]}\n" for i in range(start, len(lines)))
        reader = csv.reader(rest, delimiter=self.delimiter, skipinitialspace=True, strict=True)
        try:
            row, gaps = next(reader), line.count(self.delimiter)
            below = lines[start + 1 : start + reader.line_num]
            if not any(
                other.count(self.delimiter) == gaps and value_count(other.split(self.delimiter))
                for other in below
            ):
                return row, reader.line_num
        except csv.Error:
            pass
        try:
            if line.count('"') % 2 == 0:
                return next(csv.reader([line], delimiter=self.delimiter, skipinitialspace=True)), 1
        except csv.Error:  # a cell past the csv module's length limit
            pass
        return line.split(self.delimiter), 1


def _words(line: str) -> list[str]:
    return [quoted or word for quoted, word in _WORD.findall(line.strip())]


def _has_commas_inside_numbers(by_spaces: Sequence[Row], by_commas: Sequence[Row]) -> bool:
    """As in “1,5 2,5”, where cutting at the commas leaves “5 2”."""
    cells = [cell for row in by_spaces if value_count(row) >= 2 for cell in row if "," in cell]
    pieces = (cell for row in by_commas if len(row) > 1 for cell in row if re.search(r"\d\s+[-+]?\d", cell))
    return bool(cells) and all(map(form_of, cells)) and not all(map(form_of, pieces))


def _score(row: Row) -> float:
    count = value_count(row)
    return 1 if count >= 2 else 0.1 * (count == 1 and sum(bool(cell.strip()) for cell in row) >= 2)
