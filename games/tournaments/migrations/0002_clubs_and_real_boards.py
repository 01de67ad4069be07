import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("clubs", "0001_initial"),
        ("tournaments", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="entrant",
            name="added_by_host",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="entrant",
            name="barred_name",
            field=models.CharField(blank=True, max_length=16),
        ),
        migrations.AddField(
            model_name="entrant",
            name="member",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="entrants",
                to="clubs.member",
            ),
        ),
        migrations.AddField(
            model_name="entrant",
            name="played",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AddField(
            model_name="entrant",
            name="points",
            field=models.FloatField(default=0),
        ),
        migrations.AddField(
            model_name="pairing",
            name="on_real_board",
            field=models.BooleanField(default=False),
        ),
        migrations.AddField(
            model_name="tournament",
            name="chosen_rounds",
            field=models.PositiveSmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="club",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.PROTECT,
                related_name="meetings",
                to="clubs.club",
            ),
        ),
        migrations.AddField(
            model_name="tournament",
            name="rules_on_leavers",
            field=models.BooleanField(default=True),
        ),
        migrations.AddField(
            model_name="tournament",
            name="term",
            field=models.PositiveSmallIntegerField(default=0),
        ),
        migrations.AlterField(
            model_name="entrant",
            name="standing",
            field=models.CharField(
                choices=[
                    ("in", "In"),
                    ("resting", "Resting"),
                    ("absent", "Absent"),
                    ("withdrawn", "Withdrawn"),
                    ("removed", "Removed"),
                    ("merged", "Merged"),
                    ("closed", "Closed"),
                ],
                default="in",
                max_length=10,
            ),
        ),
    ]
