from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0004_device_kinds"),
    ]

    operations = [
        migrations.AddField(
            model_name="game",
            name="declined",
            field=models.CharField(blank=True, db_default="", default="", max_length=16),
        ),
        migrations.AddField(
            model_name="game",
            name="opened_level",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
