"""The 18 games in mid-phase of tests/data/replies/tables, which are backups in format 1."""

import json
from datetime import datetime

from moderator.admin.backup import restore
from tests.hosting.world import World, address_of, letter
from tests.paths import TABLES

TABLE_NAMES = sorted(path.stem for path in TABLES.glob("*.zip"))


class RestoredWorld(World):
    """Its game is "copa"."""

    def __init__(self, name, path):
        self.facts = json.loads((TABLES / f"{name}.json").read_text("utf-8"))
        restore(TABLES / f"{name}.zip", path)
        super().__init__(path)
        self.now = datetime.fromisoformat(self.facts["now"])

    def say(self, who, text):
        """Answers the report that he got before the backup, and returns all the mail that this causes."""
        report = self.facts["seats"][who]
        headers = {"To": report["reply_to"], "Subject": f"Re: {report['subject']}"}
        self.post(letter(text, From=address_of(who), In_Reply_To=report["message_id"], **headers))
        return self.tick()
