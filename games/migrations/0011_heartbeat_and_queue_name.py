from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("games", "0010_match_forfeit")]

    # Only the Python names change. The table, the column and the index keep theirs.
    operations = [
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.RenameModel("Pulse", "Heartbeat"),
                migrations.AlterModelTable("Heartbeat", "games_pulse"),
                migrations.RemoveIndex("job", "jobs_by_lane"),
                migrations.RenameField("job", "lane", "queue_name"),
                migrations.AlterField(
                    "job", "queue_name", models.CharField(db_column="lane", max_length=12)
                ),
                migrations.AddIndex(
                    "job", models.Index(fields=["queue_name", "due_at"], name="jobs_by_lane")
                ),
            ]
        )
    ]
