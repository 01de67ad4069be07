from http import HTTPStatus

from django.utils.translation import gettext_lazy as _

from games.exceptions import Conflict, Invalid, Refusal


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


class CheckNames(Invalid):
    """A form's list was not one name to a line, so it comes back as it was understood."""

    status = HTTPStatus.OK

    def __init__(self, names: list[str]) -> None:
        super().__init__(_("These are the names that were found. Check them, and press again."))
        self.roster = "\n".join(names)
