import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0001_initial"),
    ]

    operations = [
        migrations.CreateModel(
            name="Source",
            fields=[
                (
                    "game",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="source",
                        serialize=False,
                        to="games.game",
                    ),
                ),
                ("record", models.TextField()),
                ("comments", models.JSONField(default=list)),
                ("skipped", models.JSONField(default=list)),
                ("changed_names", models.JSONField(default=list)),
            ],
        ),
        migrations.AddField(
            model_name="job",
            name="is_patient",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="job",
            name="subject",
            field=models.CharField(blank=True, max_length=64),
        ),
        migrations.AlterField(
            model_name="device",
            name="first_request",
            field=models.CharField(blank=True, max_length=64, null=True, unique=True),
        ),
        migrations.AlterField(
            model_name="game",
            name="kind",
            field=models.CharField(
                choices=[
                    ("computer", "Computer"),
                    ("friend", "Friend"),
                    ("local", "Local"),
                    ("imported", "Imported"),
                ],
                max_length=12,
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="game",
            field=models.ForeignKey(
                db_index=False,
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="jobs",
                to="games.game",
            ),
        ),
        migrations.AlterField(
            model_name="job",
            name="version",
            field=models.PositiveIntegerField(default=0),
        ),
        migrations.AddConstraint(
            model_name="job",
            constraint=models.UniqueConstraint(
                condition=models.Q(("game__isnull", True)),
                fields=("subject", "kind"),
                name="one_job_for_a_subject",
            ),
        ),
    ]
