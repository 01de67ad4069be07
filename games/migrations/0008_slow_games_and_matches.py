from django.apps.registry import Apps
from django.db import migrations, models


def date_the_turns(apps: Apps, schema_editor: object) -> None:
    moves = apps.get_model("games", "Move").objects.filter(game=models.OuterRef("pk"))
    open_ended = apps.get_model("games", "Game").objects.filter(
        kind="friend", result="", initial_ms=None
    )
    open_ended.update(turn_began_at=models.Subquery(moves.order_by("-ply").values("played_at")[:1]))


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0007_hidden_and_remembered"),
    ]

    operations = [
        migrations.RemoveIndex(
            model_name="game",
            name="running_clocks",
        ),
        migrations.AddField(
            model_name="game",
            name="days",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="match_target",
            field=models.PositiveSmallIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="game",
            name="notifies",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="outages_ms",
            field=models.BigIntegerField(db_default=None, default=None, null=True),
        ),
        migrations.AddField(
            model_name="game",
            name="turn_began_at",
            field=models.DateTimeField(db_default=None, default=None, null=True),
        ),
        migrations.AddField(
            model_name="pulse",
            name="outages_ms",
            field=models.BigIntegerField(db_default=0, default=0),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("flag_at__isnull", False)),
                fields=["days", "flag_at"],
                name="clocks_by_pace",
            ),
        ),
        migrations.AddIndex(
            model_name="game",
            index=models.Index(
                condition=models.Q(("outages_ms__isnull", False)),
                fields=["outages_ms"],
                name="slow_clocks",
            ),
        ),
        migrations.AddIndex(
            model_name="job",
            index=models.Index(fields=["lane", "due_at"], name="jobs_by_lane"),
        ),
        migrations.RunPython(date_the_turns, migrations.RunPython.noop),
    ]
