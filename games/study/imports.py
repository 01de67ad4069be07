"""Turning a record into a stored game: all of it or, if anything fails, none of it."""

import unicodedata

from django.db import transaction

from engine.records import Record, write_record
from games.commands.create import Sitter, create_game
from games.models import NICKNAME_LENGTH, Game, Kind, Player, Source
from games.views.forms import plain_name


@transaction.atomic
def import_game(player: Player, record: Record) -> Game:
    played = record.game
    game = create_game(
        Kind.IMPORTED,
        Sitter(player.pk, shown_name(record.black)),
        Sitter(player.pk, shown_name(record.white)),
        rules=played.rules,
        start=played.start,
        moves=played.moves,
        result=record.result,
        reason=record.reason,
    )
    Source.objects.create(
        game=game,
        record=write_record(record),
        comments=record.comments,
        skipped=record.skipped,
        changed_names=[
            name
            for name in (record.black, record.white)
            if shown_name(name) != unicodedata.normalize("NFC", " ".join(name.split()))
        ],
    )
    return game


def shown_name(written: str) -> str:
    """What fits beside the board. The stored record keeps the name as it was written."""
    name = plain_name(written)
    return name if len(name) <= NICKNAME_LENGTH else name[: NICKNAME_LENGTH - 1].rstrip() + "…"
