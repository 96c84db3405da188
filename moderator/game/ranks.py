"""The class of each mail, which decides its turn under a quota, and what a digest would keep of it."""

from datetime import datetime

from moderator.home.references import NOTE
from moderator.reports.document import Document
from moderator.store.rows import Gist, MailKind, Member, Rank, ReportOrder


def rank_of(kind: MailKind, member: Member | None, doc: Document, is_chatter: bool) -> Rank:
    if kind == "courtesy":
        return "courtesy"
    if member and member.role == "watcher":
        return "watcher"
    if is_chatter:
        return "chatter"
    return "warning" if kind in ("reminder", "warning") or doc.warns else "receipt"


def rank_of_report(member: Member, order: ReportOrder) -> Rank:
    if member.role == "watcher":
        return "watcher"
    return "receipt" if order.answers is not None and not order.step else "report"


def gist_of(doc: Document, topic: str, now: datetime) -> Gist:
    """Its first sentence, and what it quotes. The rest would be out of date."""
    quoted = (item.text for block in doc.blocks if block.kind == "quote" for item in block.items)
    return Gist(now, topic * topic.startswith(NOTE), doc.blocks[0].text, "\n".join(quoted))
