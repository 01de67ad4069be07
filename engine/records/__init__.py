"""Game records: written in one standard form, read as people type and save them."""

from engine.records.record import Comment, Record, Skipped
from engine.records.writer import write_record

__all__ = ["Comment", "Record", "Skipped", "write_record"]
