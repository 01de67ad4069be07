"""What several views need."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.exceptions import Invalid
from games.tournaments.services.change import NEWS, catch_up
from games.tournaments.state import TournamentState, find_tournament, state_of

NOT_INDEXED = {"X-Robots-Tag": "noindex"}


def current_state(tournament_id: str) -> TournamentState:
    """With the games that have ended since the steward's last sweep."""
    tournament = find_tournament(tournament_id)
    has_news = tournament.latest_pairings.filter(NEWS).exists()
    return state_of(catch_up(tournament_id) if has_news else tournament)


def number_in(fields: Mapping[str, object], name: str) -> int | None:
    if not (text := str(fields.get(name, "")).strip()):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise Invalid(_("“{field}” must be a whole number.").format(field=name))
    return int(text)
