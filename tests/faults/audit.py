"""Compares what the players wrote and received with a finished game's log."""

from collections import Counter
from datetime import datetime

from moderator.record.events import Notice, Revealed
from moderator.record.verify import verify
from moderator.rules.events import Battle, Decided, Exceeded, Opened, Ordered


def audit(table, players):
    verdict = verify((table.home.path / "games" / table.row.name / "log.jsonl").read_text("utf-8"))
    assert verdict.finished
    assert table.position.ended.winners
    events = [entry.event for entry in verdict.entries]
    phases = [(event.round, event.phase) for event in events if isinstance(event, Opened)]
    assert len(phases) == len(set(phases)), "a phase was played twice"
    figures = Counter({"games": 1, "phases": len(phases), "dice recomputed": verdict.dice})
    for player in players:
        _check_orders(table, player, events)
        _check_mail(table, player, verdict)
        figures += {
            "on-time mails": len(player.wrote),
            "late mails": player.late,
            "mails dated an hour before the one that they replace": player.out_of_order,
            "reports": len(player.reports),
            "mails that came again, under the same Message-ID": sum(
                len(c) > 1 for c in player.copies.values()
            ),
        }
    return figures


def _check_orders(table, player, events):
    logged, late_no_longer, lands, is_single = {}, {}, {}, table.options.pace == "single"
    for event in events:
        if isinstance(event, Ordered):
            lands[event.seat] = {line.territory for line in event.placements}
        if isinstance(event, Opened):
            number, is_placement, has_choice, lands = event.round, event.phase == "placement", False, {}
        elif isinstance(event, Exceeded):
            has_choice |= event.chooser == player.seat and len(lands[event.seat]) > 1
        elif (
            isinstance(event, Decided)
            and is_placement
            and not has_choice
            and (number, "cuts") not in player.ordered
        ):
            continue  # Nobody waited for him.
        elif isinstance(event, Ordered | Decided) and event.seat == player.seat:
            if isinstance(event, Decided):
                step, kinds = ("cuts", ["cuts"]) if is_placement else ("targets", ["targets"])
            else:
                step = "placements" if is_placement or is_single else "attacks"
                kinds = ["placements"] if is_placement else ["attacks", "moves"]
                assert not event.silent, f"{player.name}, round {number}: {step}"
            for kind in kinds:
                assert (number, step, kind) not in logged
                logged[number, step, kind] = getattr(event, kind)
        elif isinstance(event, Notice) and event.matter == "extended" and number in player.afterthoughts:
            missed, orders = player.afterthoughts[number]
            if is_placement and datetime.fromisoformat(event.at) > missed:
                late_no_longer[number, "placements"] = orders.placements
    assert {key[:2] for key in logged} == set(player.ordered)
    for (number, step, kind), lines in logged.items():
        meant = player.ordered[number, step].of(kind)
        allowed = meant, late_no_longer.get((number, kind), meant)
        assert lines in allowed, f"{table.row.name}, {player.name}, round {number}: {lines} for {meant}"


def _check_mail(table, player, verdict):
    answered = Counter(copies[0].message["In-Reply-To"] for copies in player.copies.values())
    assert all(answered[message_id] for message_id in player.wrote)  # A restored home may answer again.
    for copies in player.copies.values():
        assert len({(copy.subject, copy.text) for copy in copies}) == 1
    # A report for each step, and one for the end; each holds the log so far.
    assert len(player.boards) == table.row.step
    earlier = verify(player.reports[len(player.reports) // 2].log)
    assert _dice(earlier) == _dice(verdict)[: len(_dice(earlier))]
    assert verify(player.reports[-1].log).head == verdict.head


def _dice(verdict):
    """A phase that is played again has other times, and so another chain, but nothing else may differ."""
    events = (entry.event for entry in verdict.entries if "n" in entry.fields)
    return [event for event in events if isinstance(event, Ordered | Decided | Battle | Revealed)]
