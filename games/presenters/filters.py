"""The choices above the list of a player's games."""

from collections.abc import Mapping

from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy, pgettext_lazy

from games import wording
from games.players.listing import NAMED
from games.presenters.seats import isolated
from games.presenters.setup import Option, Switch

_OPPONENTS = {
    "": gettext_lazy("Anyone"),
    "computer": gettext_lazy("The computer"),
    **wording.LEVELS,
    "friend": gettext_lazy("Friends"),
    "local": gettext_lazy("One device"),
    "imported": pgettext_lazy("games", "Imported"),
}
_RESULTS = {
    "": pgettext_lazy("games", "Any"),
    "won": pgettext_lazy("games", "Won"),
    "lost": pgettext_lazy("games", "Lost"),
    "drawn": pgettext_lazy("games", "Drawn"),
    "unfinished": pgettext_lazy("games", "No result"),
}


def present_filters(opponents: list[str], chosen: Mapping[str, str]) -> list[Switch]:
    wanted = chosen.get("opponent", "")
    # The last game against someone may have just been removed, and the filter still holds.
    values = ["", *opponents, *[wanted] * (wanted in _OPPONENTS or wanted.startswith(NAMED))]
    names = {
        value: _OPPONENTS.get(value) or isolated(value.removeprefix(NAMED) or _("Guest"))
        for value in values
    }
    return [
        Switch(name, label, [Option(v, str(text), v == chosen.get(name)) for v, text in labels])
        for name, label, labels in (
            ("opponent", _("Opponent"), names.items()),
            ("result", _("Result"), _RESULTS.items()),
        )
    ]
