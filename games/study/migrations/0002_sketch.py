from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("study", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="review",
            name="sketch",
            field=models.JSONField(null=True),
        ),
    ]
