"""The sentence that says what to do next, and what a screen reader hears of the last move."""

from dataclasses import dataclass, replace

from django.utils.translation import gettext as _
from django.utils.translation import ngettext

from engine.levels import LADDER
from engine.rules import PASS, QUIET_LIMIT, Move, Position, Reason, Rules, Side
from engine.rules.geometry import NAMES
from games import wording
from games.models import NO_RESULT, Game, Kind
from games.players import ladder
from games.presenters.audience import Audience
from games.presenters.seats import isolated, name_of

WARN_STEPS_LEFT = 10


@dataclass(frozen=True)
class Status:
    title: str
    detail: str = ""
    tone: str = ""  # "turn", "thinking", "warning", "won" or "over".


def present_status(game: Game, position: Position, audience: Audience) -> Status:
    if game.result:
        ending = present_ending(game, audience)
        if game.match_target:
            return _in_a_match(game, ending, audience)
        news = _ladder_news(game) if audience.sides else ""
        return replace(ending, detail=f"{ending.detail} {news}".strip())
    if game.waiting:
        if audience.sides:
            return Status(_("Waiting for your friend"), _("Send them the link."))
        return Status(_("A seat is free"), _("Press Join to play."))
    if game.engine_failed and game.computer_to_move:
        return Status(_("The computer could not move"), _("Your game is saved."), "warning")
    mine = position.turn in audience.sides
    title = _title(game, position, audience)
    tone = "turn" if mine else "thinking" if game.computer_to_move else ""
    hint = describe_hint(Move.parse(game.hint)) if mine and game.hint else ""
    if mine and game.engine_failed:
        return Status(title, _("The computer could not find a hint."), "warning")
    if warning := _draw_warning(game, position):
        return Status(title, f"{hint} {warning}".strip(), "warning")
    if mine and game.has_first_move_deadline:
        return Status(title, _("Make your first move in time, or you forfeit."), tone)
    advice = advice_for(position, game.rule_set) if mine else ""
    return Status(title, hint or _news(game, position) or advice, tone)


def result_title(game: Game, audience: Audience) -> str:
    if game.result == NO_RESULT:
        if game.is_imported:
            return _("Unfinished game")
        return _("Invitation cancelled") if game.waiting else _("Game aborted")
    if game.result == "draw":
        return _("Draw")
    winner = Side[game.result.upper()]
    if audience.side is None or game.was_over_at_start:
        is_numbered = game.kind == Kind.LOCAL and game.match_target
        return _("{side} wins").format(
            side=name_of(game, winner) if is_numbered else wording.SIDES[winner]
        )
    if winner is not audience.side:
        return _("You lost")
    return _("You won, with help") if game.helped else _("You won!")


def describe_move(move: Move, side: Side) -> str:
    words = {"side": wording.SIDES[side], **_holes_of(move)}
    if move == PASS:
        return _("{side} cannot drop and passes.").format(**words)
    if move.origin is None:
        if move.victim is None:
            return _("{side} drops on {target}.").format(**words)
        return _("{side} drops on {target} and takes {victim}.").format(**words)
    if move.victim is None:
        return _("{side} steps from {origin} to {target}.").format(**words)
    return _("{side} steps from {origin} to {target} and takes {victim}.").format(**words)


def describe_hint(move: Move) -> str:
    words = _holes_of(move)
    if move.origin is None:
        if move.victim is None:
            return _("Hint: drop on {target}.").format(**words)
        return _("Hint: drop on {target} and take {victim}.").format(**words)
    if move.victim is None:
        return _("Hint: step from {origin} to {target}.").format(**words)
    return _("Hint: step from {origin} to {target} and take {victim}.").format(**words)


def describe_last_turn(game: Game) -> str:
    """The last move that was chosen. The status tells of a forced pass."""
    for back, text in enumerate(reversed(game.recent_moves.split()), 1):
        if text != str(PASS):
            return describe_move(Move.parse(text), Side((game.side_to_move + back) % 2))
    return ""


def advice_for(position: Position, rules: Rules) -> str:
    if not position.dropping:
        return _("Make three in a row to take a piece.")
    if rules.drop_rows == "forbidden":
        return _("Tap an empty hole. Drops may not make a row.")
    if rules.drop_rows == "capture":
        return _("Tap an empty hole. Three in a row takes a piece.")
    return _("Tap an empty hole. Rows take nothing until stepping starts.")


def _holes_of(move: Move) -> dict[str, str]:
    return {part: NAMES[hole] for part, hole in move._asdict().items() if hole is not None}


def _title(game: Game, position: Position, audience: Audience) -> str:
    if position.turn is audience.side:
        return _("Your turn: drop a piece") if position.dropping else _("Your turn: step")
    if game.computer_to_move:
        return _("{level} is thinking…").format(level=wording.LEVELS[game.level])
    if audience.side is not None:
        return _("Your opponent’s turn")
    title = _("{side} to drop") if position.dropping else _("{side} to step")
    return title.format(side=wording.SIDES[position.turn])


def _news(game: Game, position: Position) -> str:
    """Told for two moves, so that a quick reply does not wipe it away."""
    latest = game.recent_moves.split()[-2:]
    stepping_began = not position.dropping and any("-" not in move for move in latest)
    if str(PASS) not in latest:
        return _("The drops are over. Pieces now step to the next hole.") if stepping_began else ""
    passer = position.turn.other if latest[-1] == str(PASS) else position.turn
    passed = _("{side} could not drop, and passed.").format(side=wording.SIDES[passer])
    return passed + " " + _("The drops are over.") if stepping_began else passed


def _draw_warning(game: Game, position: Position) -> str:
    steps_left = QUIET_LIMIT - position.quiet
    if steps_left <= WARN_STEPS_LEFT:
        return ngettext(
            "A draw in {count} step, unless a piece is taken.",
            "A draw in {count} steps, unless a piece is taken.",
            steps_left,
        ).format(count=steps_left)
    if game.repetition_keys.split().count(position.repetition_key()) == 2:
        return _("This position has come up twice. A third time is a draw.")
    return ""


def present_ending(game: Game, audience: Audience) -> Status:
    title = result_title(game, audience)
    # A record need not say why a game ended, nor whose time ran out in a draw.
    names_nobody = game.result == "draw" and game.reason in (Reason.TIME, Reason.ABANDONED)
    if game.is_imported and (game.result == NO_RESULT or not game.reason or names_nobody):
        return Status(title, _("Imported from a record."), "over")
    if game.result == NO_RESULT:
        is_missed = game.days and 0 in (game.black_ms, game.white_ms)
        cause = _("The first move was not made in time.") + " " if is_missed else ""
        return Status(title, cause + _("It counts for nobody."), "over")
    loser = game.side_to_move if game.result == "draw" else Side[game.result.upper()].other
    detail = str(wording.ENDINGS[Reason(game.reason)]).format(side=wording.SIDES[loser])
    if game.is_forfeit:
        detail = _("{side} made no first move in time.").format(side=wording.SIDES[loser])
    elif game.tournament and game.reason == Reason.ABANDONED:
        detail = _("It was decided away from the board.")
    if game.was_over_at_start:
        return Status(title, _("This position is already over.") + f" {detail}", "over")
    return Status(title, detail, "won" if audience.you == game.result else "over")


def _in_a_match(game: Game, ending: Status, audience: Audience) -> Status:
    if game.match_points == 2:
        ending = replace(ending, detail=ending.detail + " " + _("No piece lost: two points."))
    if game.has_next_in_match and game.has_two_people:
        return replace(ending, detail=ending.detail + " " + _("The next game has begun."))
    if (winner := game.match_winner) is None:
        return ending
    if game.match_forfeited_by:
        gave_up = _("{side} gave up the match.").format(side=wording.SIDES[winner.other])
        ending = replace(ending, detail=gave_up)
    if audience.side is None:
        title = _("{name} wins the match").format(name=isolated(name_of(game, winner)))
    else:
        title = _("You won the match!") if winner is audience.side else _("You lost the match")
    return Status(title, ending.detail, "won" if winner in audience.sides else "over")


def _ladder_news(game: Game) -> str:
    if game.opened_level and (level := ladder.level_opened_by(game)):
        return _("{level} is open.").format(level=wording.LEVELS[level])
    is_at_the_top = game.level == LADDER[-1] and ladder.is_won(game)
    return _("You are at the top of the ladder.") if is_at_the_top else ""
