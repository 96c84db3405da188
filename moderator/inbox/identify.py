"""Whose token a mail carries, and which game and round it is for."""

from moderator.commands.request import Reply, Visit
from moderator.editions.names import fold
from moderator.game.game import Game
from moderator.game.views import words_for
from moderator.home.home import Home
from moderator.home.references import references_in, round_in, tags_in, topic_in
from moderator.mail.headers import Headers
from moderator.reports.document import Document
from moderator.store.rows import Incoming, Person, Token

_ACTIVE_GAMES = """
SELECT games.id, games.name FROM members JOIN games ON games.id = members.game
WHERE person = ? AND role != 'left' AND status IN ('lobby', 'running') ORDER BY games.id
"""


def token_in(home: Home, headers: Headers) -> Token | None:
    tokens = (home.store.tokens.first("token = ?", reference.token) for reference in references_in(headers))
    return next(filter(None, tokens), None)


def route(home: Home, mail: Incoming, headers: Headers, person: Person, token: Token | None) -> Visit:
    """For mail whose token, if it has one, is this person's."""
    visit = Visit(home, mail, headers, person, Reply(Document(words_for(home, None, person.language))))
    trusted = home.config.trusted_authentication
    visit.verified = bool(token) or (bool(trusted) and headers.authenticated_by(trusted))
    visit.topic = topic_in(headers)
    tables = _named_games(home, headers, person, token)
    if len(tables) == 1:
        visit.sit(tables[0])
    elif tables:
        visit.doubts = [game.row.name for game in tables]
    elif len(active := home.store.sql(_ACTIVE_GAMES, person.id)) == 1:
        visit.sit(Game.load(home, active[0][0]))
    else:
        visit.doubts = [name for _, name in active]
    if visit.game:
        visit.round = round_in(headers) or visit.game.position.round
    return visit


def _named_games(home: Home, headers: Headers, person: Person, token: Token | None) -> list[Game]:
    """By the token and by the subject. A subject edited to name another game of his makes a doubt."""
    tags = dict.fromkeys(map(fold, tags_in(headers.subject)))
    own = Game.load(home, home.store.members.get(token.member).game) if token and token.member else None
    if own:
        tags.pop(fold(own.row.name), None)
    tagged = [game for tag in tags if (game := Game.find(home, tag))]
    his = [game for game in tagged if game.member_for(person)]
    return [own, *his] if own else his or tagged[:1]
