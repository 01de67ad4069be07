from http import HTTPStatus

from django.utils.translation import gettext_lazy as _

from games.exceptions import Conflict, Refusal


class NoSuchTournament(Refusal):
    status = HTTPStatus.NOT_FOUND

    def __init__(self) -> None:
        super().__init__(
            _("There is no tournament at this address. It was removed, or the link is not whole.")
        )


class NoSuchCode(Refusal):
    status = HTTPStatus.NOT_FOUND

    def __init__(self) -> None:
        super().__init__(
            _("That code is not in use. Check its six characters, or ask the host for a new one.")
        )


class Finished(Conflict):
    def __init__(self) -> None:
        super().__init__(_("This tournament has finished."))
