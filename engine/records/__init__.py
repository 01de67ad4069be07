"""Game records. The writer has one standard form; the reader accepts what people type.

Reading goes through `text` (decode), `fragments` (tags, comments and lines), `splitting` (one
section per game), `layout` (drop titles, tokenise moves) and `reader` (replay the moves).
"""

from engine.records.errors import Problem, RecordError
from engine.records.reader import read_record, read_records
from engine.records.record import Comment, Record, Skipped
from engine.records.text import MAX_FILE_BYTES, MAX_RECORD_BYTES
from engine.records.writer import write_record

__all__ = [
    "MAX_FILE_BYTES",
    "MAX_RECORD_BYTES",
    "Comment",
    "Problem",
    "Record",
    "RecordError",
    "Skipped",
    "read_record",
    "read_records",
    "write_record",
]
