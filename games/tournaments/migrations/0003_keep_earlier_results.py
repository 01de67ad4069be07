"""Fills the new columns of the tournaments and games that exist already."""

from django.apps.registry import Apps
from django.db import migrations
from django.db.backends.base.schema import BaseDatabaseSchemaEditor
from django.db.models import F, OuterRef, Subquery


def fill(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    tournaments = apps.get_model("tournaments", "Tournament").objects
    tournaments.update(chosen_rounds=F("last_round"))
    tournaments.filter(status="finished").update(rules_on_leavers=False)
    corrected = apps.get_model("tournaments", "Pairing").objects.exclude(corrected="")
    result = corrected.filter(game=OuterRef("pk")).values("corrected")[:1]
    games = apps.get_model("games", "Game").objects.filter(pk__in=corrected.values("game"))
    games.update(corrected_result=Subquery(result))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0012_corrected_result"),
        ("tournaments", "0002_clubs_and_real_boards"),
    ]

    operations = [migrations.RunPython(fill, migrations.RunPython.noop)]
