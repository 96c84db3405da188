"""Short ways to say what players do, on the small board."""

from pathlib import Path

from moderator.hosting.game.standing import fold_orders, submissions
from moderator.hosting.game.views import view_for
from moderator.reports.receipt import written
from tests.hosting.world import address_of, letter

ISLANDS = str(Path(__file__).parents[1] / "editions" / "islands.toml")


def dealt(make_world, settings=None, **options):
    world = make_world(**settings or {})
    world.new(**{"edition": ISLANDS} | options)
    return world


def member(world, who, game="jogo"):
    return next(each for each in world.table(game).members if each.name == who)


def lands(world, who, game="jogo"):
    table = world.table(game)
    return [table.edition.territories[key].name for key in table.position.held(member(world, who, game).seat)]


def front(world, who):
    """An island of his, and a rival's next to it."""
    table, seat = world.table(), member(world, who).seat
    board, owners = table.edition.territories, table.position.owners
    return next(
        (board[own].name, board[other].name)
        for own in table.position.held(seat)
        for other in board[own].neighbours
        if owners[other] != seat
    )


def standing(world, who, game="jogo"):
    """All his orders of this round."""
    table, seat = world.table(game), member(world, who, game)
    return written(view_for(table, seat, "pt"), fold_orders(submissions(table, seat)))


def is_ready(world, who):
    return view_for(world.table(), member(world, who), "pt").ready


def stage(world, game="jogo"):
    position = world.table(game).position
    return position.round, position.stage


def all_say(world, text, players=("Ana", "Bruno", "Carla"), game="jogo"):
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


def readers(mails):
    return sorted(mail.to.partition("@")[0] for mail in mails)


def token(mail):
    return mail.subject.rpartition("(")[2].partition("-")[0]


def create(make_world, text, **settings):
    """Ana, who may, makes a game by mail."""
    world = make_world(**{"creators": ("Ana@example.org",)} | settings)
    question = world.write_afresh("Ana", text)
    send(world, question, "SIM")
    return world
