"""Imports a record as a stored game, in one transaction."""

import json
import unicodedata
from dataclasses import dataclass
from http import HTTPStatus
from typing import Any

from django.conf import settings
from django.db import connection, transaction
from django.db.models import F, Func, IntegerField, JSONField, Sum, Value
from django.utils.translation import gettext_lazy as _

from engine.records import Record, write_record
from engine.rules.errors import shortened
from games.exceptions import Conflict, Refusal
from games.models import NICKNAME_LENGTH, Game, Kind, Player, Source
from games.players import rate_limits
from games.services import players
from games.services.create import Participant, create_game
from games.study.presenters.records import LISTED_LINES, QUOTED_LENGTH, comments_by_ply
from games.views.forms import MAX_WRITTEN_NAME, plain_name

# A comment is stored twice: in the record and beside its move. Only escapes can exceed this factor.
MAX_GROWTH = 3
ALLOWANCE = 16 * 1024
MAX_STORED = 50_000_000  # This is in bytes, for all of one player's imports.


class GrowsTooMuch(Refusal):
    status = HTTPStatus.REQUEST_ENTITY_TOO_LARGE

    def __init__(self) -> None:
        super().__init__(
            _(
                "That record’s comments and tags would take too much room. "
                "Remove their tabs and control characters, and save it as UTF-8."
            )
        )


class _Unescaped(json.JSONEncoder):
    """Leaves non-ASCII text unescaped.

    SQLite stores JSON as written, and an escape is six bytes.
    """

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        self.ensure_ascii = False


@dataclass(frozen=True)
class SourceFields:
    """The values to store in a `Source`."""

    record: str
    lists: dict[str, list[Any]]

    def size_with(self, moves: int) -> int:
        """Estimate the bytes that the whole import will take."""
        text = self.record + _Unescaped().encode(self.lists)
        return len(text.encode()) + rate_limits.GAME_BYTES + moves * rate_limits.MOVE_BYTES


def source_fields(record: Record, sent: int) -> SourceFields:
    """Return what to store: the record, and only the notes that the review will show.

    `sent` is the upload's size in bytes. Raises `GrowsTooMuch` if the result is far larger.
    """
    text, comments = write_record(record), list(comments_by_ply(record.comments).items())
    if len((text + _Unescaped().encode(comments)).encode()) > MAX_GROWTH * sent + ALLOWANCE:
        raise GrowsTooMuch
    skipped = record.skipped[: LISTED_LINES + 1]
    names = filter(_is_changed_for_display, (record.black, record.white))
    return SourceFields(
        text,
        {
            "comments": comments,
            "skipped": [(line, shortened(note, QUOTED_LENGTH)) for line, note in skipped],
            "changed_names": [shortened(name, QUOTED_LENGTH) for name in names],
        },
    )


@transaction.atomic
def import_game(player: Player, record: Record, fields: SourceFields) -> Game:
    played = record.game
    players.lock_one(player.pk)
    size = fields.size_with(len(played.moves))
    if settings.DARA_RATE_LIMITS and _stored_by(player) + size > MAX_STORED:
        raise Conflict(
            _("Your imported games take up all their room. Remove some under Your games first.")
        )
    game = create_game(
        Kind.IMPORTED,
        Participant(player.pk, shown_name(record.black)),
        Participant(player.pk, shown_name(record.white)),
        rules=played.rules,
        start=played.start,
        moves=played.moves,
        result=record.result,
        reason=record.reason,
    )
    as_json = JSONField(encoder=_Unescaped)
    lists = {name: Value(items, as_json) for name, items in fields.lists.items()}
    Source.objects.create(game=game, record=fields.record, **lists)
    return game


def _stored_by(player: Player) -> int:
    is_sqlite = connection.vendor == "sqlite"
    template = "length(CAST(%(expressions)s AS BLOB))"
    template = template if is_sqlite else "octet_length(%(expressions)s::text)"
    size = F("game__ply") * rate_limits.MOVE_BYTES + rate_limits.GAME_BYTES
    for column in ("record", "comments", "skipped"):
        size += Func(column, template=template, output_field=IntegerField())
    sources = Source.objects.filter(game__black=player)
    return sources.aggregate(total=Sum(size, output_field=IntegerField()))["total"] or 0


def shown_name(written: str) -> str:
    """Shorten a name to fit beside the board. The stored record keeps it as written."""
    name = plain_name(written)
    return name if len(name) <= NICKNAME_LENGTH else name[: NICKNAME_LENGTH - 1].rstrip() + "…"


def _is_changed_for_display(written: str) -> bool:
    if len(written) > MAX_WRITTEN_NAME:
        return True
    return shown_name(written) != unicodedata.normalize("NFC", " ".join(written.split()))
