"""Turning a record into a stored game: all of it or, if anything fails, none of it."""

import unicodedata

from django.db import transaction
from django.utils import timezone

from engine.records import Record, write_record
from engine.rules import PASS, Side
from games.commands import board
from games.commands.change import Change
from games.models import NICKNAME_LENGTH, Game, Kind, Move, Player, Source
from games.views.forms import plain_name


@transaction.atomic
def import_game(player: Player, record: Record) -> Game:
    played = record.game
    game = Game(kind=Kind.IMPORTED, rules=played.rules.in_full(), start=str(played.start))
    for side, name in zip(Side, (record.black, record.white), strict=True):
        game.seat(side, player.pk, shown_name(name))
    change = Change(game, timezone.now(), kept=0)
    board.settle(change, board.set_up(game))
    for move in played.moves:
        if move != PASS:  # The board plays those by itself.
            board.play(change, move)
    if not game.result:
        game.result, game.reason = record.result, record.reason
    game.save(force_insert=True)
    Move.objects.bulk_create(change.added)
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
