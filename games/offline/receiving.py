"""Storing what was played on a device, so that no move of a person's is lost or doubled."""

import hashlib
from itertools import takewhile

from django.db import transaction
from django.utils.translation import gettext as _

from engine.rules import PASS, Reason, Side
from games.commands import board, create, players
from games.commands.change import changing
from games.commands.create import Sitter
from games.models import Game, Kind, Player
from games.models.game import game_id_from
from games.offline.sent import Line, Sent
from games.refusals import Conflict, Invalid, NoSuchGame, NotYours


@transaction.atomic
def receive(player_id: int, sent: Sent) -> str:
    """Returns the ID of the game that holds it, which is a new one if the two histories differ."""
    if (player := players.hold(player_id).get(player_id)) is None:
        raise Conflict(players.JUST_CHANGED)
    # The same each time that it is sent, until the device has heard an answer.
    own_id = game_id_from(hashlib.sha256(f"{player_id} {sent.token}".encode()).digest())
    games = Game.objects.select_for_update(no_key=True)
    game = games.filter(pk=own_id).first() or games.filter(pk=sent.game_id).first()
    if game is None and sent.game_id:
        raise NoSuchGame
    if game and _take_into(game, player, sent):
        return game.id
    if game and game.id == own_id:
        return receive(player_id, sent.renamed())
    _play_on(_start(own_id, player, sent), sent)
    return own_id


def _take_into(game: Game, player: Player, sent: Sent) -> bool:
    """False if that would lose a move that the device never knew of."""
    _check_same(game, player, sent)
    stored = line_of(game)
    chosen = _less_replies(stored, sent)
    is_undone = not _begins(sent.line, chosen) and any(_begins(k, chosen) for k in sent.known)
    if _begins(stored, sent.line) and stored != sent.line and not is_undone:
        return True  # It has only gone further here.
    if not (is_undone or _begins(sent.line, chosen)):
        return False
    if stored != sent.line and game.match_target and game.rematch_id:
        return False  # Its points have been carried forward.
    shared = sum(takewhile(bool, map(str.__eq__, stored, sent.line)))
    if shared < len(stored):
        with changing(game.id) as change:
            board.rewind(change, shared)
    _play_on(game, sent)
    return True


def _check_same(game: Game, player: Player, sent: Sent) -> None:
    if game.kind not in (Kind.COMPUTER, Kind.LOCAL) or not game.sides_of(player.pk):
        raise NotYours(_("That is not a game of yours against the computer or on one device."))
    ours = (game.level, game.sides_of(player.pk), game.rule_set, game.start, game.time_control)
    played = sent.played
    if ours != (sent.level, sent.sides, played.rules, str(played.start), sent.time_control):
        raise Invalid(_("That game was begun with another opponent, colour, clock or rules."))


def line_of(game: Game) -> Line:
    return (*game.moves.values_list("text", flat=True), *filter(None, [game.ending_off_the_board]))


def _begins(line: Line, start: Line) -> bool:
    return line[: len(start)] == start


def _less_replies(line: Line, sent: Sent) -> Line:
    """The computer may have answered here, unseen, while its twin answered on the device."""
    while line and ":" not in line[-1]:
        mover = Side((sent.played.start.turn + len(line) - 1) % 2)
        if mover in sent.sides and line[-1] != str(PASS):
            break
        line = line[:-1]
    return line


def _start(game_id: str, player: Player, sent: Sent) -> Game:
    create.check_unlocked(sent.level, player)
    black, white = (Sitter(player.pk if side in sent.sides else None) for side in Side)
    return create.create_game(
        sent.kind,
        black,
        white,
        id=game_id,
        rules=sent.played.rules,
        start=sent.played.start,
        time_control=sent.time_control,
        level=sent.level,
        keeps_colour=sent.keeps_colour,
        created_at=sent.began_at,
    )


def _play_on(stored: Game, sent: Sent) -> None:
    with changing(stored.id) as change:
        game = change.game
        game.helped |= sent.helped
        if game.result:
            return
        had = game.ply
        for move in sent.played.moves[had:]:
            if move != PASS:  # The board plays those by itself.
                board.play(change, move)
        if sent.ending:
            result, reason = sent.ending.split(":")
            board.finish(change, result, Reason(reason))
        if sent.times and (change.added or sent.ending):
            for added, times in zip(change.added, sent.times[had:-1], strict=True):
                added.black_ms, added.white_ms = times
            game.black_ms, game.white_ms = sent.times[-1]
            game.flag_at = None  # Paused, until its page is open.
