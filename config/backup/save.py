"""Reading every table as it stood at one instant, without holding up any game."""

from collections import Counter
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO

from django.conf import settings
from django.contrib.sessions.backends.db import SessionStore
from django.contrib.sessions.models import Session
from django.core import signing
from django.db import connection, transaction
from django.utils import timezone

from config.backup import archive, schema


def save(file: IO[bytes]) -> Counter[str]:
    """Returns the number of rows of each model."""
    counts: Counter[str] = Counter()

    def items() -> Iterator[archive.Table | archive.Row]:
        for label, model in models.items():
            columns = [field.attname for field in model._meta.local_concrete_fields]
            yield archive.Table(label, columns, schema.last_id(model))
            for row in model._base_manager.order_by("pk").values_list(*columns).iterator():
                counts[label] += 1
                yield list(row)

    with _one_instant():
        if not (migrations := schema.applied_migrations()):
            raise archive.BackupError(f"there is no site in {connection.settings_dict['NAME']}")
        models = schema.models_after(migrations, "the database")
        if "sessions.session" in models:
            _check_secret_key()
        made_at = timezone.now().isoformat(timespec="seconds")
        header = archive.Header(made_at, [list(each) for each in migrations], settings.SECRET_KEY)
        archive.write(file, header, items())
    return counts


def _check_secret_key() -> None:
    """With another key than the site's, the backup would part every player from their games."""
    latest = Session.objects.order_by("-expire_date").values_list("session_data", flat=True).first()
    try:
        if latest:
            signing.loads(latest, salt=SessionStore().key_salt)
    except signing.BadSignature:
        raise archive.BackupError(
            "this is not the secret key that signs the site's sessions; "
            "set DARA_SECRET_KEY or DARA_DATA_DIR as the site has them"
        ) from None


@contextmanager
def _one_instant() -> Iterator[None]:
    with connection.cursor() as cursor:
        if connection.vendor == "sqlite":
            cursor.execute("BEGIN DEFERRED")  # The site's own transactions would lock writers out.
            try:
                yield
            finally:
                cursor.execute("ROLLBACK")
        else:
            with transaction.atomic():
                cursor.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ READ ONLY")
                yield
