"""The question of a decision step, and its answers."""

from moderator.reports.buttons import Button, button
from moderator.reports.document import Document
from moderator.reports.examples import cuts
from moderator.reports.view import View
from moderator.rules import events as ev
from moderator.rules import referee
from moderator.rules.board import Seat
from moderator.rules.orders import Target


def put_the_question(doc: Document, view: View, question: ev.Question) -> None:
    position, words = view.position, view.words
    if isinstance(question, ev.Exceeded):
        asked = words.counts(referee.placed(view.edition, position, question.seat).wanted)
        doc.say("duty.cut", who=view.names[question.seat], asked=asked, armies=question.armies)
        return
    land, forces = question.territory, position.forces[question.territory]
    doc.say(
        "duty.target",
        land=words.land(land),
        armies=forces[question.order[0]],
        owner=view.names[position.owners[land]],
        garrison=position.armies[land],
        rivals=[f"{view.names[seat]} ({forces[seat]})" for seat in question.order[1:]],
    )


def unanswered(view: View, seat: Seat) -> list[ev.Question]:
    """Or all of them, for one who has answered all and may change his mind."""
    asked = referee.left_to(view.position, seat)
    left = [each for each in asked if not referee.is_answered(view.edition, view.position, each, view.orders)]
    return left or [*asked]


def answers_to(view: View, question: ev.Question, names_the_land: bool = False) -> list[Button]:
    words = view.words
    if isinstance(question, ev.Exceeded):
        return [
            button(
                words,
                "cut",
                text="\n".join(map(view.write, way)),
                cuts=[
                    words("duty.part_of_cut", armies=cut.armies, land=words.land(cut.territory))
                    for cut in way
                ],
            )
            for way in cuts(view.edition, view.position, question)
        ]
    land, owner = question.territory, view.position.owners[question.territory]
    name, where = "target_in" if names_the_land else "target", words.land(land)
    return [
        button(words, name, text=view.write(Target(land, rival)), who=view.names[rival or owner], land=where)
        for rival in (None, *question.order[1:])
    ]
