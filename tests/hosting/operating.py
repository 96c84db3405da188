"""What the tests of unattended running share: the command line, plain orders, and servers that fail."""

import io
from contextlib import redirect_stderr, redirect_stdout
from pathlib import Path
from typing import NamedTuple

from moderator.cli.main import main
from moderator.mail.maildir import MaildirInbox, MaildirOutlet
from moderator.mail.transport import ServerTrouble
from moderator.record.log import read_events
from moderator.rules.placement import allowance

ISLANDS = str(Path(__file__).parents[1] / "editions/islands.toml")
PLAYERS = ("Ana", "Bruno", "Carla")
DOWN = ServerTrouble("cannot reach the server", "unreachable")


class Result(NamedTuple):
    status: int
    out: str
    err: str


def run(*arguments):
    out, err = io.StringIO(), io.StringIO()
    with redirect_stdout(out), redirect_stderr(err):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as exit:
            status = exit.code
    return Result(status, out.getvalue(), err.getvalue())


def command(world, *arguments):
    return run("--home", world.path, "--now", world.now.isoformat(), *arguments)


def do(world, *arguments):
    """A command that must succeed. Returns what it printed."""
    result = command(world, *arguments)
    assert (result.status, result.err) == (0, "")
    return result.out


def refusal(world, *arguments):
    """A command that must fail in one line, and change nothing. Returns the line."""
    before = _contents(world)
    result = command(world, *arguments)
    assert (result.status, result.out, result.err.count("\n")) == (1, "", 1), result
    assert "MODERATOR_DEBUG" not in result.err
    assert _contents(world) == before
    return result.err


def _contents(world):
    tables = ("games", "members", "people", "events", "outbox", "submissions", "tokens")
    return [world.home.store.sql(f"SELECT * FROM {table}") for table in tables]


def islands(make_world, home=None, **options):
    """A game on the small board. `home` holds settings of the home."""
    world = make_world(**home or {})
    world.new(edition=ISLANDS, **options)
    return world


def game(world):
    return world.table().game


def stage(world):
    position = game(world).position
    return position.round, position.stage


def events(world, kind):
    return [event for event in read_events(world.table().log(None)) if isinstance(event, kind)]


def seat(world, who):
    return world.table().player_called(who).seat


def land(world, who, index=0):
    table = world.table()
    return table.edition.territories[table.position.held(seat(world, who))[index]].name


def placement(world, who, extra=0):
    """All his free armies, in his first territory."""
    table = world.table()
    return f"{land(world, who)} {allowance(table.edition, table.position, seat(world, who)).free + extra}"


def send(world, who, text, **arrival):
    """An answer to his latest report, with no tick."""
    world.post(world.report(who).reply(text), **arrival)


def place(world, *words, players=PLAYERS):
    for who in players:
        send(world, who, "\n".join([placement(world, who), *words]))


def reports(mails):
    return [mail for mail in mails if "Reply-To" in mail.message and mail.log]


def titled(mails, word):
    """Who got a mail with that word in its subject."""
    return sorted(mail.to.partition("@")[0].capitalize() for mail in mails if word in mail.subject)


def says(mail, words):
    return words in " ".join(mail.text.split())


class Servers:
    """Makes the Maildirs fail as servers do. `outlet` maps a recipient and a mail to an error, or to None."""

    def __init__(self, monkeypatch):
        self.inbox, self.outlet, self.tries = None, lambda *_: None, []
        poll, hand_over = MaildirInbox.poll, MaildirOutlet.send

        def polling(*arguments):
            if self.inbox:
                raise self.inbox
            return poll(*arguments)

        def sending(outlet, sender, recipient, raw):
            self.tries.append((recipient, raw))
            if error := self.outlet(recipient, raw):
                raise error
            hand_over(outlet, sender, recipient, raw)

        monkeypatch.setattr(MaildirInbox, "poll", polling)
        monkeypatch.setattr(MaildirOutlet, "send", sending)

    def refuse(self, error, only=None):
        self.outlet = lambda recipient, _: error if only in (None, recipient) else None

    def mend(self):
        self.inbox = None
        self.refuse(None)


def bring_to_contest(world):
    """Orders for a placement, and attacks by two players on one territory. Returns the texts and its name."""
    table = world.table()
    owners, lands = table.position.owners, table.edition.territories
    for target, territory in lands.items():
        origins = {owners[key]: key for key in territory.neighbours if owners[key] != owners[target]}
        if len(origins) == 2:
            break
    texts = {table.game.names[owners[target]]: (f"{territory.name} 2", "PASSO")}
    for owner, key in origins.items():
        texts[table.game.names[owner]] = (f"{lands[key].name} 2", f"{lands[key].name} > {territory.name} 2")
    return texts, territory.name


def _chooser(world):
    assert stage(world) == (1, "decision")
    (question,) = game(world).position.questions
    return game(world).names[question.chooser]


def ask_for_a_cut(world):
    """Ana places one army too many. Returns who must cut it."""
    place(world, players=["Bruno", "Carla"])
    send(world, "Ana", placement(world, "Ana", extra=1))
    world.tick(hours=25)
    return _chooser(world)


def ask_for_a_target(world):
    """Returns who must choose, and the answer that strikes his rival."""
    texts, target = bring_to_contest(world)
    for who, (placing, attacking) in texts.items():
        send(world, who, placing if attacking == "PASSO" else f"{placing}\n{attacking}")
    world.tick(hours=25)
    if stage(world) == (1, "attack"):
        world.tick(hours=25)
    chooser = _chooser(world)
    (rival,) = (who for who, (_, attacking) in texts.items() if attacking != "PASSO" and who != chooser)
    return chooser, f"ALVO {target} {rival}"
