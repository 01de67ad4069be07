"""The channel layer for one process."""

from channels.layers import InMemoryChannelLayer


class LocalLayer(InMemoryChannelLayer):
    """Expires nothing.

    The stock layer scans every group on every send, and drops members after a day. Here the only
    members are long-lived listeners, which leave their groups themselves.
    """

    def _clean_expired(self) -> None:
        pass
