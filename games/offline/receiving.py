"""Storing what was played on a device, so that no move of a person's is lost or doubled."""

import hashlib
from itertools import takewhile

from django.db import transaction
from django.utils.translation import gettext as _

from engine.rules import PASS, Side
from games.exceptions import Conflict, Invalid, NotYours
from games.models import Game, Kind, Player
from games.models.game import game_id_from
from games.offline import removals
from games.offline.models import Fork
from games.offline.replay import Replay
from games.offline.sent import Line, Match, Sent
from games.players import rate_limits
from games.services import create, players
from games.services.change import changing
from games.services.create import Participant
from games.storage import rows

KEPT_ON_DEVICES = (Kind.COMPUTER, Kind.LOCAL)


def receive(player_id: int, sent: Sent, rate_key: rate_limits.RateKey) -> str:
    """Returns the ID of the game that holds it, which is a new one if the two histories differ."""
    replay = Replay.of(sent)
    with transaction.atomic():
        if (player := players.lock(player_id).get(player_id)) is None:
            raise Conflict(players.JUST_CHANGED)
        game_id = _store(player, replay, sent.token)
        # Only what was added counts. Over the limit, it is rolled back and can be sent again.
        rate_limits.SENT_BYTES.consume(rate_key, replay.bytes_added)
        return game_id


def _store(player: Player, replay: Replay, token: str, original: Game | None = None) -> str:
    sent = replay.sent
    # The same each time that it is sent, until the device has heard an answer.
    own_id = game_id_from(hashlib.sha256(f"{player.pk} {token}".encode()).digest())
    games = Game.objects.select_for_update(no_key=True)
    game = games.filter(pk=own_id).first()
    if not (game or original):
        game = games.filter(pk=sent.game_id).first()
    if game and _take_into(game, player, replay):
        return game.id
    if game and game.id == own_id:
        return _store(player, replay, f"{token}'", game)
    original = original or game
    # A game that a restore has lost gets its old ID, so that links and other devices find it.
    is_lost = bool(sent.game_id) and not (original or removals.removed_among([sent.game_id]))
    game = _start(player, sent, sent.game_id if is_lost else own_id)
    replay.bytes_added += rate_limits.GAME_BYTES
    with changing(game.id) as change:
        replay.play_on(change)
    if original:
        Fork.objects.create(game=game, original=original)
    return game.id


def _take_into(game: Game, player: Player, replay: Replay) -> bool:
    """False if that would lose a move that the device never knew of."""
    sent = replay.sent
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
            replay.rewind(change, shared)
    with changing(game.id) as change:
        replay.play_on(change)
    return True


def _check_same(game: Game, player: Player, sent: Sent) -> None:
    if game.kind not in KEPT_ON_DEVICES or not game.sides_of(player.pk):
        raise NotYours(_("That is not a game of yours against the computer or on one device."))
    ours = (game.level, game.sides_of(player.pk), game.rule_set, game.start, game.time_control)
    played = sent.played
    if ours != (sent.level, sent.sides, played.rules, str(played.start), sent.time_control):
        raise Invalid(_("That game was begun with another opponent, colour, clock or rules."))


def line_of(game: Game) -> Line:
    moves = (text for text, _position in rows.moves(game.id, game.ply))
    return (*moves, *filter(None, [game.ending_off_the_board]))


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


def _start(player: Player, sent: Sent, game_id: str) -> Game:
    create.check_unlocked(sent.level, player)
    is_lost = game_id == sent.game_id
    match = sent.match if is_lost and sent.match else Match()
    black, white = (
        Participant(player.pk if side in sent.sides else None, match.numbers[side]) for side in Side
    )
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
        version=sent.undone if is_lost else 0,
        match_target=match.target,
        black_points=match.points[Side.BLACK],
        white_points=match.points[Side.WHITE],
    )
