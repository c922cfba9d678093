"""Rows from CSV and other text."""

import csv
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from regviz.core.data import Array
from regviz.core.errors import InputError
from regviz.document.tables.cells import form_of
from regviz.document.tables.layout import COMMENT, SAMPLE_ROWS, SPACES, is_comment, value_count
from regviz.document.tables.source import MAX_COLUMNS, MAX_LINE_LENGTH, Block, Row, check_limit

# A table has too few words to tell more code pages apart: each one added garbles more Western names.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252", "shift_jis"]
_BLOCK_LENGTH = 64_000
_LONGEST_CELL_LINES = 100
_MOST_COMMENT_LINES = 50_000
_LINE_END = re.compile(r"\r\n?|\n")
_CONTROL = re.compile(r"[\x01-\x08\x0e-\x19\x1c-\x1f]")
_MARKUP = re.compile(r'\s*(?:<(?:!doctype|html|table|\?xml)|%PDF|\{\\rtf|\[?\s*\{\s*")', re.IGNORECASE)
_NOT_A_TABLE = "This is not a table: it is neither text in columns nor an xlsx, xls or ods workbook."

# The rarer in ordinary text, the earlier.
DELIMITERS = ("\t", ";", "|", ",", SPACES)
_WORD = re.compile(
    r"""  "([^"]*)" | (
    (?: ^ (?: \#+ | %+ | // ) [ ]* )?                                 # a comment mark is no cell of its own
    (?: \d\d? [ ] [A-Z][a-z]{2,8} [ ] \d{4} (?!\S)                    # 5 Jan 2024
      | [A-Z][a-z]{2,8} [ ] \d\d? , [ ] \d{4} (?!\S)                  # Jan 5, 2024
      | [(\[] \S*
      | [^ \t]+ (?: [ ] [(\[] [^\d)\]]{1,20} [)\]] )? )               # time (s)
    (?: (?<=\d) [ ] [%€] (?!\S) )? )                                  # 12 %
    """,
    re.VERBOSE,
)
_WIDE_GAP = re.compile(r"\s{2,}|\t")
_SCORED_LINES = 100


def decode(content: bytes) -> str:
    from chardet import detect

    encoding = detect(content, include_encodings=_ENCODINGS, max_bytes=len(content) + 1)["encoding"]
    return content.decode(encoding or "utf-8", errors="replace")  # None is its answer to stray NULs


class TextSource:
    def __init__(self, text: str) -> None:
        start = text[:4096]
        if _MARKUP.match(start) or len(_CONTROL.findall(start)) > 1 + len(start) / 100:
            raise InputError(_NOT_A_TABLE)
        self._text = text
        self._position = 0
        lines = self._first_lines()
        self._next_line = len(lines) + 1
        self._splitter = Splitter.of(lines)
        self.delimiter = self._splitter.delimiter
        self.head = Block(*self._splitter.split(lines, 1), self._position / max(1, len(text)))
        check_limit(max(map(len, self.head.rows), default=0), MAX_COLUMNS, "columns")
        self._block_length = max(_BLOCK_LENGTH, 200 * self._position // self._next_line)

    def rest(self, width: int, *, has_points: bool) -> Iterator[Block]:
        while self._position < len(self._text):
            text, first = self._take(self._block_length), self._next_line
            share = self._position / len(self._text)
            numbers = _plain_numbers(text, self.delimiter, width) if has_points or "." not in text else None
            if numbers is None:
                lines = _lines(text)
                self._next_line += len(lines)
                yield Block(*self._splitter.split(lines, first), share)
            else:
                self._next_line += len(numbers)
                yield Block(range(first, self._next_line), (), share, numbers)

    def _first_lines(self) -> list[str]:
        """Any opening comments and then a sample of rows, fewer of them where they are long."""
        lines: list[str] = []
        rows = 0
        while self._position < len(self._text) and len(lines) < _MOST_COMMENT_LINES:
            lines += (more := _lines(self._take(4096)))
            rows += sum(bool(line) and not COMMENT.match(line) for line in more)
            if rows >= (SAMPLE_ROWS if self._position < _BLOCK_LENGTH else SAMPLE_ROWS // 5):
                break
        return lines

    def _take(self, length: int) -> str:
        """The next whole lines, about ``length`` characters of them, not cut inside a quoted cell."""
        start, end = self._position, self._line_end(self._position + length)
        text = self._text[start:end]
        if '"' in text and text.count('"') % 2:
            further = end
            for _ in range(_LONGEST_CELL_LINES):
                further = self._line_end(further)
                if self._text.count('"', end, further) % 2:
                    text, end = self._text[start:further], further
                    break
        self._position = end
        return text

    def _line_end(self, position: int) -> int:
        found = _LINE_END.search(self._text, position, position + MAX_LINE_LENGTH + 2)
        end = found.end() if found else len(self._text)
        check_limit(end - position, MAX_LINE_LENGTH, "characters a line")
        return end


def _lines(text: str) -> list[str]:
    text = text.replace("\0", "").replace("\x1a", "")  # loggers pad with NULs; DOS ends a file with ^Z
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\n").split("\n")


def _plain_numbers(text: str, delimiter: str, width: int) -> Array | None:
    """The text as a matrix, if each line is ``width`` finite numbers and nothing else."""
    lines = text.split("\n")
    if not lines[-1]:
        lines.pop()
    if not lines[0].strip():  # numpy warns when it finds no data
        return None
    try:
        numbers = np.loadtxt(
            lines, delimiter=None if delimiter == SPACES else delimiter, comments=None, ndmin=2
        )
    except ValueError:
        return None
    return numbers if numbers.shape == (len(lines), width) and np.isfinite(numbers).all() else None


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
    return [quoted or word for quoted, word in _WORD.findall(line.strip())]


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
