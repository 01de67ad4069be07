"""One file that holds a whole site, whichever database it came from or goes to."""

from games.ops.backup.archive import BackupError, is_backup
from games.ops.backup.restore import restore
from games.ops.backup.save import has_players, is_of_this_site, save

__all__ = ["BackupError", "has_players", "is_backup", "is_of_this_site", "restore", "save"]
