"""Taking over a backup's secret key, by which its sessions are signed."""

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session

from config import environment


def adopt(key: str, site_is_running: bool) -> None:
    """The operator's own key stands, and so does one in use; then the sessions move to it."""
    if not (environment.text("DARA_SECRET_KEY") or site_is_running):
        environment.write_whole(settings.DATA_DIR / environment.SECRET_KEY_FILE, key, replace=True)
    elif key != settings.SECRET_KEY:
        settings.SECRET_KEY_FALLBACKS = [key]
        store = SessionStore()
        for session in Session.objects.iterator():
            session.session_data = store.encode(session.get_decoded())
            session.save(update_fields=["session_data"])
