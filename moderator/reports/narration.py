"""Events told in the third person, for reports and the readable log."""

from collections.abc import Iterator, Mapping
from contextlib import suppress
from datetime import datetime

from moderator.editions.edition import name_of
from moderator.record import events as frame
from moderator.record.replay import renamed
from moderator.reports.document import Item
from moderator.reports.words import Words, catalogue
from moderator.rules import events as ev
from moderator.rules.board import Seat
from moderator.rules.odds import win_chance
from moderator.rules.orders import ALL, Placement
from moderator.rules.placement import leaves_a_choice

_THROWS_SHOWN = 6
_LINES_SHOWN = 45


def leg_text(words: Words, leg: ev.Leg, is_move: bool) -> str:
    """An attack or a move, with why it was void or reduced."""
    asked = words("leg.all") if leg.asked == ALL else leg.asked
    route = f"{words.land(leg.origin).name} → {words.land(leg.target).name}"
    if not leg.fault:
        return f"{route} {leg.armies}"
    fault = "not_held_before" if is_move and leg.fault == "not_held" else leg.fault
    reason = words(f"fault.{fault}", origin=words.land(leg.origin), target=words.land(leg.target))
    key = "leg.reduced" if leg.armies else "leg.void"
    return words(key, route=route, asked=asked, armies=leg.armies, reason=reason)


def common_objective(words: Words) -> list[str]:
    """Its sentence, if the edition has one."""
    goal = words.edition.common_objective
    return [words("told.common", goal=words.objective(goal, {}))] if goal else []


def _some(texts: list[str], separator: str) -> str:
    return separator.join(texts[:_LINES_SHOWN] + ["…"] * (len(texts) > _LINES_SHOWN))


class Narrator:
    def __init__(self, words: Words, names: Mapping[Seat, str], dice: bool = True) -> None:
        """Without `dice`, a battle's throws are left for a page to draw."""
        self.words, self.names, self._tells_dice = words, dict(names), dice
        self._asked: dict[Seat, tuple[Placement, ...]] = {}
        self._has_choice: dict[Seat, bool] = {}  # Of those who have yet to decide on a cut.

    def tell(self, event: ev.Event) -> list[Item]:
        items = list(self._tell(event))
        self.names = renamed(self.names, event)
        return items

    def _of(self, seat: Seat, key: str, /, detail: str = "", **facts: object) -> Item:
        text = self.words(f"told.{key}", who=self.names[seat], **facts)
        return Item(text, detail, self.words.edition.colours[seat].rgb)

    def _tell(self, event: ev.Event) -> Iterator[Item]:
        words, names = self.words, self.names
        match event:
            case ev.Battle():
                yield self._battle(event)
            case ev.Ordered(silent=True):
                yield self._of(event.seat, "silent")
            case ev.Ordered():
                self._asked[event.seat] = event.placements
            case ev.Traded():
                bonus = words("told.card_bonus", armies=words.counts(event.bonus, "+")) if event.bonus else ""
                cards = [words.card(card) for card in event.cards]
                yield self._of(event.seat, "traded", bonus, cards=cards, armies=event.value)
            case ev.Exceeded():
                asked = self._placements(self._asked.get(event.seat, ()))
                is_open = leaves_a_choice(self._asked[event.seat]) if event.seat in self._asked else True
                self._has_choice[event.chooser] = is_open or self._has_choice.get(event.chooser, False)
                facts = {"asked": asked, "armies": event.armies, "chooser": names[event.chooser]}
                yield self._of(event.seat, "exceeded", self._rolls(event.rolls), **facts)
            case ev.Placed():
                key = "placed" if event.armies else "placed_nothing"
                yield self._of(event.seat, key, self.shortfall(event), armies=words.counts(event.armies, "+"))
            case ev.Marched() | ev.Moved():
                yield self._legs(event)
            case ev.Contested():
                order = [names[seat] for seat in event.order]
                text = words("told.contested", land=words.land(event.territory), order=order)
                yield Item(text, self._rolls(event.rolls))
            case ev.Decided():
                yield self._decision(event)
            case ev.Eliminated():
                destroyers = [names[seat] for seat in event.destroyers]
                yield self._of(event.seat, "destroyed" if destroyers else "eliminated", by=destroyers)
            case ev.Drew():
                yield self._of(event.seat, "drew")
            case ev.Inherited(heir=str(heir)):
                facts = {"cards": event.cards, "victim": names[event.victim]}
                yield self._of(heir, "inherited", self._rolls(event.rolls), **facts)
            case ev.Inherited():
                yield self._of(event.victim, "discarded")
            case ev.Received():
                yield self._of(event.seat, "received", cards=[words.card(card) for card in event.cards])
            case ev.Assigned():
                yield self._of(event.seat, "assigned", goal=words.objective(event.objective, names))
            case ev.Dealt():
                yield from self._deal(event)
            case ev.Ended(reason="objective") if event.common == event.winners and (
                goal := words.edition.common_objective
            ):
                winners, task = [names[seat] for seat in event.winners], words.objective(goal, names)
                yield Item(words("ended.common", winners=winners, count=len(winners), goal=task))
            case ev.Ended():
                winners = [names[seat] for seat in event.winners]
                yield Item(words(f"ended.{event.reason}", winners=winners, count=len(winners)))
            case _:
                yield from self._tell_frame(event)

    def _legs(self, event: ev.Marched | ev.Moved) -> Item:
        """Those that were void stand apart, or they would read as done."""
        is_move = isinstance(event, ev.Moved)
        key = "moved" if is_move else "marched"
        done = _some([leg_text(self.words, leg, is_move) for leg in event.legs if leg.armies], "; ")
        void = _some([leg_text(self.words, leg, is_move) for leg in event.legs if not leg.armies], "; ")
        if not done:
            return self._of(event.seat, f"{key}_in_vain", legs=void)
        return self._of(event.seat, key, void and self.words("told.but", legs=void), legs=done)

    def _deal(self, dealt: ev.Dealt) -> Iterator[Item]:
        words = self.words
        for seat in self.names:
            lands = [words.land(key) for key, owner in dealt.owners.items() if owner == seat]
            extra = words("told.extra", armies=dealt.extra[seat]) if seat in dealt.extra else ""
            yield self._of(seat, "dealt_joker" if seat in dealt.jokers else "dealt", extra, lands=lands)
        yield from map(Item, common_objective(words))

    def _tell_frame(self, event: ev.Event) -> Iterator[Item]:
        words = self.words
        match event:
            case frame.Started():
                players = [words.with_colour(name, seat) for seat, name in event.players.items()]
                edition = name_of(event.edition, words.language)
                text = words("told.started", game=event.game, edition=edition, players=players)
                yield Item(text, words("dice.game_promise", hash=event.commitment))
            case frame.Named():
                yield self._of(event.seat, "named", name=event.name)
            case frame.Said():
                yield self._of(event.seat, "said", text=" ".join(event.text.split()))
            case frame.Undone():
                phase = words(f"title.{event.phase}", round=event.round)
                yield Item(words(f"undone.{event.mode}", phase=phase))
            case frame.Notice():
                yield Item(self._notice(event))

    def _notice(self, notice: frame.Notice) -> str:
        # A vote's choice, or what the moderator or a named player did, has a sentence of its own.
        key = f"notice.{notice.matter}"
        author = "itself" if notice.by == "moderator" else "named" if notice.seat else ""
        special = f"{key}_{notice.detail or author}"
        until: datetime | str = notice.until
        with suppress(ValueError):  # An imported log may hold anything here.
            until = datetime.fromisoformat(notice.until)
        sentence = self.words(
            special if special in catalogue(self.words.language) else key,
            by=self.words(f"by.{notice.by}"),
            who=self.names.get(notice.seat or "", ""),
            until=until,
            count=1,
        )
        if notice.matter in ("resumed", "extended") and until and author != "named":
            return f"{sentence} {self.words('notice.new_deadline', until=until)}"
        if notice.matter == "replaced" and notice.detail:
            if (
                self.names.get(notice.seat or "") == notice.detail
            ):  # Told by one who knows only today's names.
                return self.words("notice.took_a_seat", name=notice.detail)
            return f"{sentence} {self.words('notice.newcomer', name=notice.detail)}"
        return sentence

    def shortfall(self, placed: ev.Placed) -> str:
        """What was ordered and not placed, or due and not ordered."""
        words = self.words
        parts = [
            placed.void and words("told.void", lines=self._placements(placed.void)),
            placed.cut and words("told.cut", armies=words.counts(placed.cut)),
            placed.trimmed and words("told.trimmed", armies=words.counts(placed.trimmed)),
            placed.lost and words("told.lost", armies=placed.lost),
        ]
        return " ".join(str(part) for part in parts if part)

    def _placements(self, lines: tuple[Placement, ...]) -> str:
        return _some([f"{self.words.land(line.territory).name} {line.armies}" for line in lines], ", ")

    def _rolls(self, rolls: ev.Rolls) -> str:
        each = [f"{self.names[seat]} {'-'.join(map(str, faces))}" for seat, faces in rolls.items()]
        return self.words("told.rolls", rolls=", ".join(each)) if each else ""

    def _decision(self, event: ev.Decided) -> Item:
        words, names = self.words, self.names
        choices = [
            words(
                "told.cut_choice", armies=cut.armies, victim=names[cut.seat], land=words.land(cut.territory)
            )
            for cut in event.cuts
        ] + [
            words(
                "told.strike_choice" if target.rival else "told.land_choice",
                land=words.land(target.territory),
                rival=names.get(target.rival or "", ""),
            )
            for target in event.targets
        ]
        otherwise = "undecided" if self._has_choice.pop(event.seat, True) else "no_choice"
        return self._of(event.seat, "decided" if choices else otherwise, choices=_some(choices, "; "))

    def _battle(self, battle: ev.Battle) -> Item:
        words = self.words
        chance = words.percent(win_chance(words.edition, *battle.armies))
        text = words(
            f"told.{'strike' if battle.strike else 'battle'}_{'won' if battle.won else 'lost'}",
            land=words.land(battle.territory),
            attacker=self.names[battle.attacker],
            defender=self.names[battle.defender],
            attackers=battle.armies[0],
            defenders=battle.armies[1],
        )
        victor = battle.attacker if battle.won else battle.defender
        detail = words("told.outcome", left=max(battle.left), who=self.names[battle.attacker], chance=chance)
        if self._tells_dice:
            detail = words("told.dice", outcome=detail, dice=self._dice(battle))
        return Item(text, detail, words.edition.colours[victor].rgb)

    def _dice(self, battle: ev.Battle) -> str:
        throws = battle.dice.split(maxsplit=_THROWS_SHOWN)
        dice = "; ".join("-".join(throw).replace("-:-", "×") for throw in throws[:_THROWS_SHOWN])
        if len(throws) > _THROWS_SHOWN:
            return self.words("told.more_dice", dice=dice, count=battle.dice.count(":") - _THROWS_SHOWN)
        return dice
