from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0006_turns"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="black_hides",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="game",
            name="white_hides",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="player",
            name="last_clock",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="player",
            name="last_rules",
            field=models.CharField(blank=True, db_default="", default="", max_length=200),
        ),
    ]
