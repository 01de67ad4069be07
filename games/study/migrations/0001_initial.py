import django.db.models.deletion
import django.utils.timezone
from django.db import migrations, models


class Migration(migrations.Migration):
    initial = True

    dependencies = [
        ("games", "0002_study"),
    ]

    operations = [
        migrations.CreateModel(
            name="Question",
            fields=[
                ("key", models.CharField(max_length=64, primary_key=True, serialize=False)),
                ("arguments", models.JSONField()),
                ("answer", models.JSONField(default=list)),
                ("failed", models.BooleanField(default=False)),
                (
                    "asked_at",
                    models.DateTimeField(db_index=True, default=django.utils.timezone.now),
                ),
            ],
        ),
        migrations.CreateModel(
            name="Review",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="+",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("version", models.PositiveIntegerField()),
                ("positions", models.JSONField(default=list)),
                ("failed", models.BooleanField(default=False)),
            ],
        ),
    ]
