"""What parts the cells of a text file, and its lines split into them."""

import csv
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

from regviz.document.tables.cells import form_of, is_comment, value_count
from regviz.document.tables.source import SPACES, Row

# The rarer in ordinary text, the earlier.
DELIMITERS = ("\t", ";", "|", ",", SPACES)
_WORD = re.compile(
    r"""  "([^"]*)" | (
    (?: ^ (?: \#+ | %+ | // ) [ ]* )?                                 # a comment mark is no cell of its own
    (?: \d\d? [ ] [A-Z][a-z]{2,8} [ ] \d{4} (?!\S)                    # 5 Jan 2024
      | [A-Z][a-z]{2,8} [ ] \d\d? , [ ] \d{4} (?!\S)                  # Jan 5, 2024
      | [(\[] \S*
      | [^ \t]+ (?: [ ] [(\[] [^\d)\]]{1,20} [)\]] )? )               # time (s)
    (?: (?<=\d) [ ] (?: [%€℃℉] | °[CF] | [AP]M ) (?!\S) )? )          # 12 %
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
        scores = {
            mark: sum(map(_score, cls(mark).split(sample, 1)[1])) for mark in DELIMITERS if mark in text
        }
        if "," in scores and SPACES in scores and _has_commas_inside_numbers(sample):
            scores[","] = 0
        best = max(scores.values(), default=0)
        delimiter = next((mark for mark, score in scores.items() if score and 2 * score >= best), ",")
        if delimiter != SPACES and not (delimiter == "\t" and _is_aligned_by_tabs(lines)):
            return cls(delimiter)
        ways = [row for line in sample for row in (_words(line), _WIDE_GAP.split(line.strip()))]
        widths = Counter(len(row) for row in ways if len(row) > 1 and value_count(row))
        return cls(SPACES, max(widths, key=widths.__getitem__, default=0))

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
            alike = (other.split(self.delimiter) for other in below if other.count(self.delimiter) == gaps)
            if not any(map(value_count, alike)):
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
    return [inside or word for inside, word in _WORD.findall(line.strip()) if word != "|"]


def _has_commas_inside_numbers(lines: Sequence[str]) -> bool:
    """As in “1,5 2,5”."""
    rows = [_words(line) for line in lines if re.search(r"[\d%€]\s+[-+−]?\d", line)]
    cells = [cell for row in rows if value_count(row) >= 2 for cell in row if "," in cell]
    return 4 * len(cells) > len(lines) and all(map(form_of, cells))


def _is_aligned_by_tabs(lines: Sequence[str]) -> bool:
    """Typed with as many tabs as it takes, so that two in a row are not an empty cell."""
    rows = [line.split("\t") for line in lines if "\t" in line and line.strip()]
    filled = {sum(bool(cell.strip()) for cell in row) for row in rows}
    return len(filled) == 1 and len(set(map(len, rows))) > 1 and any("\t\t" in line for line in lines)


def _score(row: Row) -> float:
    count = value_count(row)
    return 1 if count >= 2 else 0.1 * (count == 1 and sum(bool(cell.strip()) for cell in row) >= 2)
