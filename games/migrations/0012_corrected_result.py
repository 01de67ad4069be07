from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0011_heartbeat_and_queue_name"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="corrected_result",
            field=models.CharField(blank=True, db_default="", default="", max_length=5),
        ),
    ]
