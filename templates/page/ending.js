// The last step: winners, objectives, and who sat in anonymous seats.

function tellEnd(step, onWatch) {
  const { ended, objectives, round } = step.position;
  const ending = say(`ending.${ended.reason}`);
  const battles = sum(steps.filter((one) => !one.undone).map((one) => eventsOf(one, "battle").length));
  const summary = say("end.summary", { rounds: round, battles });
  const hasWinner = ended.winners.length > 0;
  return [
    html(
      "div",
      { class: "card victory" },
      html("h3", {}, hasWinner ? phrase("end.winners", { players: everyone(step, ended.winners) }) : ending),
      hasWinner && html("p", {}, ending),
      html("p", { class: "quiet" }, summary),
      html("button", { class: "main", onclick: onWatch }, say("end.watch")),
    ),
    html("h3", {}, say("end.objectives")),
    ranked(step.position).map((seat) => {
      const people = events
        .filter((event) => event.type === "named" && event.seat === seat)
        .map((event) => event.name);
      const [goal, ...earlier] = (objectives[seat] ?? [])
        .map((one) => objectiveText(one, step.names))
        .reverse();
      return card(
        html(
          "p",
          {},
          who(step, seat),
          " ",
          people.length > 0 && phrase("end.identity", { name: html("b", {}, listed(people)) }),
        ),
        detail(goal),
        earlier.map((objective) => html("p", { class: "quiet" }, say("end.earlier", { objective }))),
      );
    }),
  ];
}
