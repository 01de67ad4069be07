from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("games", "0005_declined_and_opened"),
    ]

    operations = [
        migrations.AddField(
            model_name="job",
            name="owner",
            field=models.CharField(blank=True, db_default="", default="", max_length=32),
        ),
        migrations.AddField(
            model_name="job",
            name="place",
            field=models.PositiveBigIntegerField(db_default=0, default=0),
        ),
        migrations.AddField(
            model_name="job",
            name="wanted_at",
            field=models.DateTimeField(null=True),
        ),
    ]
