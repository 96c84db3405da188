"""Who wrote a mail, and to which game."""

from collections.abc import Iterable

from moderator.hosting.home import Home
from moderator.hosting.references import Reference, references_in, round_in, tags_in
from moderator.hosting.table import Table
from moderator.hosting.views import words_for
from moderator.hosting.visit import Reply, Visit
from moderator.mail.headers import Headers
from moderator.reports.document import Document
from moderator.store.rows import Incoming, Person, Token

_ACTIVE_GAMES = """
SELECT games.id, games.name FROM members JOIN games ON games.id = members.game
WHERE person = ? AND role != 'left' AND status IN ('lobby', 'running') ORDER BY games.id
"""


def token_in(home: Home, headers: Headers) -> tuple[Token, Reference] | None:
    for reference in references_in(headers):
        if token := home.store.tokens.first("token = ?", reference.token):
            return token, reference
    return None


def route(home: Home, mail: Incoming, headers: Headers, person: Person) -> Visit:
    """For mail whose token, if it has one, is this person's."""
    visit = Visit(home, mail, headers, person, Reply(Document(words_for(home, None, person.language))))
    trusted = home.config.trusted_authentication
    visit.verified = bool(trusted) and headers.authenticated_by(trusted)
    table, answered = None, round_in(headers.subject)
    if found := token_in(home, headers):
        token, reference = found
        visit.verified, visit.topic = True, reference.topic
        if token.member:
            table, answered = Table.load(home, home.store.members.get(token.member).game), reference.round

    # A subject edited to name another game is a doubt, not an instruction.
    tagged = _by_id(Table.find(home, tag) for tag in tags_in(headers.subject))
    candidates = _by_id([table, *(game for game in tagged.values() if not table or game.member_for(person))])
    if not candidates:
        active = home.store.sql(_ACTIVE_GAMES, person.id)
        visit.doubts = [name for _, name in active] if len(active) > 1 else []
        visit.sit(Table.load(home, active[0][0]) if len(active) == 1 else None)
    elif len(candidates) > 1:
        visit.doubts = [each.game.name for each in candidates.values()]
    else:
        visit.sit(table or next(iter(candidates.values())))
    if visit.table:
        visit.round = visit.table.position.round if answered is None else answered
    return visit


def _by_id(tables: Iterable[Table | None]) -> dict[int, Table]:
    return {table.game.id: table for table in tables if table}
