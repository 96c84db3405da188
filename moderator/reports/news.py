"""What a phase did to the reader himself, in a few lines and in a few words for the subject."""

from collections import Counter, defaultdict
from collections.abc import Iterator, Sequence

from moderator.record.events import Notice
from moderator.reports.document import Document
from moderator.reports.narration import Narrator, leg_text
from moderator.reports.view import View
from moderator.rules import events as ev
from moderator.rules.board import Seat
from moderator.rules.steps import step_of

_MOST_NAMED = 3
_Fates = dict[str, list[str]]


def tell_news(
    doc: Document,
    view: View,
    seat: Seat,
    events: Sequence[ev.Event],
    is_placed_for: bool,
    unanswered: Sequence[str] = (),
) -> None:
    battles = [event for event in events if isinstance(event, ev.Battle) and not event.strike]
    is_cutting = step_of(view.position) == "cuts"
    # Where several phases are told at once, the battles are the news.
    massing = [] if battles or is_cutting else _massing(view, seat, events)
    fates = _fates(view, seat, battles)
    public = [
        *_of_battles(view, fates),
        *_of_the_rest(view, seat, events, is_placed_for or bool(view.away)),
        *_of_massing(view, massing),
    ]
    has_closed = not view.position.questions and any(isinstance(event, ev.Ordered) for event in events)
    if not public and view.player and has_closed:
        public = [view.words("news.quiet")]
    public += [view.words("news.after_the_cut")] * is_cutting
    doc.list([*public, *_of_void_attacks(view, seat, events), *_of_his_goal(view, seat, events)])
    if not view.position.ended and _is_eliminated(seat, events):
        doc.say("news.follows")
    for text in unanswered if has_closed and not view.position.ended else ():
        doc.warn("news.left_out", text=text)
    doc.preview += public
    doc.headline = _headline(view, seat, events, fates, massing)


def _is_eliminated(seat: Seat, events: Sequence[ev.Event]) -> bool:
    return any(isinstance(event, ev.Eliminated) and event.seat == seat for event in events)


def _headline(
    view: View, seat: Seat, events: Sequence[ev.Event], fates: _Fates, massing: list[tuple[str, int]]
) -> str:
    words = view.words
    if _is_eliminated(seat, events):
        return words("subject.out")
    deeds = [
        words(
            f"subject.{key}_{'one' if len(lands) == 1 else 'many'}",
            land=words.land(lands[0]),
            count=len(lands),
        )
        for key in ("won", "lost")
        if (lands := fates[key])
    ]
    if len(fates["won"]) > 1 and len(fates["lost"]) > 1:
        deeds[1] = words("subject.lost_too", count=len(fates["lost"]))
    if deeds:
        return words("subject.you", deeds=deeds)
    if massing:
        return words("subject.massing", land=words.land(massing[0][0]))
    fought = [event for event in events if isinstance(event, ev.Battle)]
    if any(battle.attacker == seat for battle in fought):
        return words("subject.failed")
    return words("subject.held") if any(battle.defender == seat for battle in fought) else ""


def _fates(view: View, seat: Seat, battles: list[ev.Battle]) -> _Fates:
    """The lands that he fought for, by how he came out of it. One may have changed hands twice."""
    began = {battle.territory: battle.defender for battle in reversed(battles)}
    taken = {battle.territory for battle in battles if battle.attacker == seat and battle.won}
    fates: _Fates = defaultdict(list)
    for land in dict.fromkeys(each.territory for each in battles if seat in (each.attacker, each.defender)):
        is_his = view.position.owners[land] == seat
        if began[land] == seat:
            fates["held" if is_his else "lost"].append(land)
        else:
            fates["won" if is_his else "slipped" if land in taken else "failed"].append(land)
    return fates


def _of_battles(view: View, fates: _Fates) -> Iterator[str]:
    words, owners = view.words, view.position.owners
    if fates["won"]:
        yield words("news.conquered", lands=list(map(words.land, fates["won"])))
    losses = [
        words("news.loss", lands=lost, who=name)
        for rival, name in view.names.items()
        if (lost := [words.land(land) for land in fates["lost"] if owners[land] == rival])
    ]
    if losses:
        yield words("news.lost", losses="; ".join(losses))
    for land in fates["slipped"]:
        yield words("news.slipped", land=words.land(land), who=view.names[owners[land]])
    for fate in ("failed", "held"):
        if lands := fates[fate]:
            yield words(f"news.{fate}", lands=list(map(words.land, lands)), count=len(lands))


def _massing(view: View, seat: Seat, events: Sequence[ev.Event]) -> list[tuple[str, int]]:
    """What rivals have just placed along his borders, the most first."""
    owners, placed = view.position.owners, Counter[str]()
    for event in events:
        if isinstance(event, ev.Placed | ev.Traded) and event.seat != seat:
            placed.update(event.armies if isinstance(event, ev.Placed) else event.bonus)
    return [
        (land, count)
        for land, count in placed.most_common()
        if owners[land] != seat
        and any(owners[key] == seat for key in view.edition.territories[land].neighbours)
    ]


def _of_massing(view: View, massing: list[tuple[str, int]]) -> Iterator[str]:
    words, owners = view.words, view.position.owners
    if massing:
        each = [
            words("news.reinforcement", who=view.names[owners[land]], armies=count, land=words.land(land))
            for land, count in massing[:_MOST_NAMED]
        ]
        yield words("news.massing", reinforcements=each)


def _of_the_rest(view: View, seat: Seat, events: Sequence[ev.Event], is_placed_for: bool) -> Iterator[str]:
    words = view.words
    is_silent = any(isinstance(event, ev.Ordered) and event.seat == seat and event.silent for event in events)
    is_caught = any(
        isinstance(each, Notice) and (each.matter, each.seat) == ("covered", seat) for each in events
    )
    if is_silent and not is_caught:
        yield words("news.silent")
    is_covered = False
    for event in events:
        match event:
            case Notice(matter="covered") if event.seat == seat:
                is_covered = True
            case Notice(matter="absent") if event.seat == seat and view.away:
                yield words("news.absent")
            case ev.Exceeded() if event.seat == seat and event in view.questions:
                yield words("news.exceeded", armies=event.armies, who=view.names[event.chooser or ""])
            case ev.Placed() if event.seat == seat:
                key = "news.placed_for" if is_placed_for else "net.news" if is_covered else "news.placed"
                key = key if event.armies else "news.placed_nothing"
                is_covered = False
                placed = words(key, armies=words.counts(event.armies, "+"))
                yield f"{placed} {Narrator(words, view.names).shortfall(event)}".strip()
            case ev.Battle(strike=True) if seat in (event.attacker, event.defender):
                rival = event.defender if event.attacker == seat else event.attacker
                key = "news.strike_won" if event.won == (event.attacker == seat) else "news.strike_lost"
                yield words(key, land=words.land(event.territory), who=view.names[rival])
            case ev.Eliminated():
                by = [words("ballot.you") if each == seat else view.names[each] for each in event.destroyers]
                key = ("news.out" if event.seat == seat else "news.rival_out") + "_by" * bool(by)
                told = words(key, who=view.names[event.seat], by=by, count=len(by))
                yield told[0].upper() + told[1:] if event.destroyers[:1] == (seat,) else told


def _of_void_attacks(view: View, seat: Seat, events: Sequence[ev.Event]) -> Iterator[str]:
    legs = (leg for each in events if isinstance(each, ev.Marched) and each.seat == seat for leg in each.legs)
    for leg in [leg for leg in legs if not leg.armies][:_MOST_NAMED]:
        yield view.words("news.void_attack", told=leg_text(view.words, leg, is_move=False))


def _of_his_goal(view: View, seat: Seat, events: Sequence[ev.Event]) -> Iterator[str]:
    """The objective itself is told below, out of a preview's reach."""
    is_new = not any(isinstance(event, ev.Dealt) for event in events)
    if is_new and view.player and any(isinstance(each, ev.Assigned) and each.seat == seat for each in events):
        yield view.words("news.goal_changed")
