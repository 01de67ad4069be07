"""What several views need."""

from collections.abc import Mapping

from django.http import QueryDict
from django.utils.http import content_disposition_header
from django.utils.text import slugify
from django.utils.translation import gettext as _

from games.exceptions import Invalid
from games.tournaments.services.change import JUST_ENDED, catch_up
from games.tournaments.state import TournamentState, find_tournament, state_of
from games.views.shared import NOT_INDEXED


def current_state(tournament_id: str) -> TournamentState:
    """Return the state, with the games that have ended since the scheduler's last sweep."""
    tournament = find_tournament(tournament_id)
    has_ended_games = tournament.latest_pairings.filter(JUST_ENDED).exists()
    return state_of(catch_up(tournament_id) if has_ended_games else tournament)


def number_in(fields: Mapping[str, object], name: str) -> int | None:
    if not (text := str(fields.get(name, "")).strip()):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise Invalid(_("“{field}” must be a whole number.").format(field=name))
    return int(text)


def numbers_in(fields: QueryDict, name: str) -> list[int]:
    return [number for each in fields.getlist(name) if (number := number_in({name: each}, name))]


def as_a_file(name: str, suffix: str) -> dict[str, str]:
    """Return the headers of a download."""
    filename = f"{slugify(name, allow_unicode=True) or 'dara'}.{suffix}"
    return {**NOT_INDEXED, "Content-Disposition": content_disposition_header(True, filename) or ""}
