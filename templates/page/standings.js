// Who holds what after a step: the legend under the map, and the table.
/* global byId, html, fill, say, number, locale, nameOf, player, start, board, seats, standingOf, isOut */
/* exported showStandings */

function standingsRow(step, { seat, territories, armies, cards, continents, luck }) {
  const name = step.names[seat];
  const notes = [
    start.computers.includes(seat) && name === start.players[seat] && say("page.computer"),
    isOut(step, seat) && say("standings.out"),
    ...continents.map((key) => nameOf(board.continents[key])),
  ];
  const signed = luck.toLocaleString(locale(), { signDisplay: "exceptZero", minimumFractionDigits: 1 });
  return html(
    "tr",
    { class: isOut(step, seat) && "out" },
    html(
      "td",
      {},
      player(seat, name),
      " ",
      html("span", { class: "quiet" }, notes.filter(Boolean).join(", ")),
    ),
    [...[territories, armies, cards].map(number), signed].map((text) => html("td", {}, text)),
  );
}

function showStandings(step) {
  const entry = (seat) => [player(seat, step.names[seat]), ` ${standingOf(step, seat).territories}`];
  fill(
    byId("legend"),
    seats.map((seat) => html("span", { class: isOut(step, seat) && "out" }, entry(seat))),
  );
  const titles = ["player", "territories", "armies", "cards", "luck"].map((key) =>
    html("th", {}, say(`standings.${key}`)),
  );
  const rows = step.standings.map((row) => standingsRow(step, row));
  fill(
    byId("standings"),
    html("h3", {}, say("standings.title")),
    html("table", {}, html("thead", {}, html("tr", {}, titles)), html("tbody", {}, rows)),
    step.kind !== "end" && html("p", { class: "quiet" }, say("standings.next_trade", { n: step.next_trade })),
  );
}
