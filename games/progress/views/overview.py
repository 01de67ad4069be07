"""The page of a player's own progress."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.players.visitors import visitor_of
from games.progress import indexing, results
from games.progress.phases import Spread
from games.progress.practice import Deck
from games.progress.presenters.bars import present_results, present_spread
from games.progress.presenters.days import present_calendar
from games.progress.streaks import Streak


@require_safe
def page(request: HttpRequest) -> HttpResponse:
    player_id = visitor_of(request).player_id
    return render(request, "progress/overview.html", _charts(player_id) if player_id else {})


def _charts(player_id: int) -> dict[str, object]:
    is_behind = indexing.catch_up(player_id)
    tally, spread, streak = results.tally(player_id), Spread.of(player_id), Streak.of(player_id)
    return {
        "has_any": bool(tally or spread.games or streak.days),
        "is_behind": is_behind,
        "opponents": present_results(tally),
        "spread": spread,
        "phases": present_spread(spread) if spread.counts else [],
        "deck": Deck.of(player_id),
        "loss": results.loss_to_review(player_id),
        "streak": streak,
        "calendar": present_calendar(streak),
    }
