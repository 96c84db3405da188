"""Short ways to say what players do on the small board, and to see what comes of it."""

from moderator.game.standing import standing_of
from moderator.game.views import view_for
from moderator.record.log import read_events
from moderator.reports.standing import written
from moderator.rules.placement import allowance
from tests.hosting.world import PLAYERS, address_of, letter
from tests.paths import ISLANDS


def dealt(make_world, settings=None, **options):
    """`settings` are the home's, and `options` the game's."""
    world = make_world(**settings or {})
    world.new(**{"edition": ISLANDS} | options)
    return world


def create(make_world, text, **settings):
    """Ana, who may, makes a game by mail."""
    world = make_world(**{"creators": ("Ana@example.org",)} | settings)
    question = world.write_afresh("Ana", text)
    send(world, question, "SIM")
    return world


def game(world):
    return world.table().row


def stage(world, game="jogo"):
    position = world.table(game).position
    return position.round, position.stage


def events(world, kind):
    return [event for event in read_events(world.table().log(None)) if isinstance(event, kind)]


def member(world, who, game="jogo"):
    return next(each for each in world.table(game).members if each.name == who)


def seat(world, who):
    return member(world, who).seat


def lands(world, who, game="jogo"):
    table = world.table(game)
    return [table.edition.territories[key].name for key in table.position.held(member(world, who, game).seat)]


def land(world, who, index=0):
    return lands(world, who)[index]


def front(world, who):
    """An island of his, and a rival's next to it."""
    table, his = world.table(), seat(world, who)
    board, owners = table.edition.territories, table.position.owners
    return next(
        (board[own].name, board[other].name)
        for own in table.position.held(his)
        for other in board[own].neighbours
        if owners[other] != his
    )


def standing(world, who, game="jogo"):
    """All his orders of this round."""
    table, player = world.table(game), member(world, who, game)
    return written(view_for(table, player, "pt"), standing_of(table, player).orders)


def is_ready(world, who, game="jogo"):
    return view_for(world.table(game), member(world, who, game), "pt").ready


def placement(world, who, extra=0):
    """All his free armies in his first territory, and an excess in his second."""
    table = world.table()
    free = allowance(table.edition, table.position, seat(world, who)).free
    line = f"{land(world, who)} {free + min(extra, 0)}"
    return f"{line}\n{land(world, who, 1)} {extra}" if extra > 0 else line


def post(world, who, text, **arrival):
    """An answer to his latest report, with no tick."""
    world.post(world.report(who).reply(text), **arrival)


def place(world, *words, players=PLAYERS):
    for who in players:
        post(world, who, "\n".join([placement(world, who), *words]))


def all_say(world, text, players=PLAYERS, game="jogo"):
    for who in players:
        world.post(world.report(who, game).reply(text))
    return world.tick()


def send(world, mail, text, **headers):
    """Answers it, and returns all the mail that this causes."""
    world.post(mail.reply(text, **headers))
    return world.tick()


def send_afresh(world, who, text, subject="", **headers):
    world.post(letter(text, From=address_of(who), Subject=subject, **headers))
    return world.tick()


def reports(mails):
    return [mail for mail in mails if "Reply-To" in mail.message and mail.log]


def readers(mails):
    return sorted(mail.to.partition("@")[0] for mail in mails)


def titled(mails, word):
    """Who got a mail with that word in its subject."""
    return sorted(mail.to.partition("@")[0].capitalize() for mail in mails if word in mail.subject)


def answered(mails):
    """Who got an answer to a mail of his."""
    return titled([mail for mail in mails if mail.message["In-Reply-To"]], "")


def says(mail, words):
    return words in " ".join(mail.text.split())


def token(mail):
    return mail.subject.rpartition("(")[2].partition("-")[0]
