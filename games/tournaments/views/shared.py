"""What several views need."""

from collections.abc import Mapping

from django.utils.translation import gettext as _

from games.refusals import Invalid
from games.tournaments.commands.change import NEWS, catch_up
from games.tournaments.models import Pairing
from games.tournaments.sheet import Sheet, find_sheet, sheet_of

NOT_INDEXED = {"X-Robots-Tag": "noindex"}


def fresh_sheet(tournament_id: str) -> Sheet:
    """With the games that have ended since the steward's last sweep."""
    if Pairing.objects.filter(NEWS, tournament=tournament_id).exists():
        return sheet_of(catch_up(tournament_id))
    return find_sheet(tournament_id)


def number_in(fields: Mapping[str, object], name: str) -> int | None:
    if not (text := str(fields.get(name, "")).strip()):
        return None
    if not (text.isascii() and text.isdigit() and len(text) < 19):
        raise Invalid(_("“{field}” must be a whole number.").format(field=name))
    return int(text)
