"""Takes back the last phase whose orders were revealed."""

from typing import Literal

from moderator.errors import ModeratorError
from moderator.game.clock import announce, iso
from moderator.game.game import Game
from moderator.game.phases import open_phase, open_step, play_on
from moderator.game.standing import has_written, standing_of
from moderator.inbox.handle import handle_new_mail
from moderator.record.events import Revealed, Undone
from moderator.rules.dice import handover
from moderator.store.rows import Closing, Member


def take_back(game: Game, mode: Literal["redo", "reopen"]) -> None:
    row, closing = game.row, game.row.closing
    if not closing:
        raise ModeratorError("there is no phase to take back: none has closed, or the last one is reopened")
    reveals, keeps = handover(game.options.rules, game.position, mode)
    if reveals:
        game.record(Revealed(row.phase_secret))
    game.record(Undone(closing.round, closing.phase, mode, iso(game.home.now())))
    open_phase(game, closing.round, closing.phase, closing.secret if keeps else "")
    if mode == "reopen":
        row.closing = None
        for member in game.players:
            _reopen_for(game, member, closing)
    else:
        game = _with_mail_that_was_on_time(game)
        assert game.row.closing
        play_on(game, game.row.closing, may_ask=not reveals)  # Known dice may not wait for new decisions.
    with game.changing():
        for member in game.living:
            member.muted = False  # He may have said SAIR when he was out.
        open_step(game)


def _reopen_for(game: Game, member: Member, closing: Closing) -> None:
    """Drops what was answered for him and what he answered when asked: the phase may now go otherwise."""
    store = game.store.submissions
    store.delete(member=member.id, round=closing.round + 1, automatic=True)
    if member.away == "absent" and member.id in next(iter(closing.authors.values())).values():
        member.away = ""  # It was that phase that cost him his seat.
        announce(game, "returned", "operator", member.seat, "seat", to=None)
    standing = standing_of(game, member)
    mails = standing.mails
    if not has_written(game, standing.until(next(iter(closing.cutoffs.values()))), closing.step):
        member.missed = max(0, member.missed - 1)  # It is counted again when it closes.
    asked = {"cuts"} if (closing.phase, game.options.pace) == ("placement", "double") else {"cuts", "targets"}
    later = [mail for mail in mails if mail.step > closing.step or mail.automatic]
    answered = asked & {kind for mail in later for kind in mail.orders.kinds}
    for mail in mails:
        if mail.automatic and mail.step > closing.step:
            store.delete(id=mail.id)
        elif answered & set(mail.orders.kinds):
            mail.orders = mail.orders.only(*(kind for kind in mail.orders.kinds if kind not in answered))
            store.save(mail)


def _with_mail_that_was_on_time(game: Game) -> Game:
    """Mail that was set aside, or found only after the phase had closed, gets its turn."""
    row, store, closing = game.row, game.store, game.row.closing
    assert closing
    row.deadline, row.last_mail = max(closing.cutoffs.values()), closing.last_mail
    game.save()
    handle_new_mail(game.home, store.inbox.passed_over(row.id, closing.round, row.deadline))
    game = Game.load(game.home, row.id)
    assert game.row.closing
    step, cutoff = next(iter(closing.cutoffs.items()))
    for member in game.present:  # Such a mail may have brought an absent player back.
        if has_written(game, standing_of(game, member).until(cutoff), closing.step):
            game.row.closing.authors[step].setdefault(member.seat, member.id)
    return game
