// Who holds what after a step: the legend under the map, and the table.

function showStandings({ position, names }) {
  const isOut = (seat) => position.out.includes(seat);
  fill(
    byId("legend"),
    seats.map((seat) =>
      html(
        "span",
        { class: isOut(seat) && "out" },
        player(seat, names[seat]),
        ` ${heldBy(position, seat).length}`,
      ),
    ),
  );
  const rows = ranked(position).map((seat) => {
    const notes = [
      start.computers.includes(seat) && names[seat] === start.players[seat] && say("page.computer"),
      isOut(seat) && say("standings.out"),
      ...continentsOf(position, seat).map((key) => nameOf(board.continents[key])),
    ];
    const counts = [heldBy(position, seat).length, strengthOf(position, seat), position.cards[seat]];
    return html(
      "tr",
      { class: isOut(seat) && "out" },
      html(
        "td",
        {},
        player(seat, names[seat]),
        " ",
        html("span", { class: "quiet" }, notes.filter(Boolean).join(", ")),
      ),
      counts.map((n) => html("td", {}, number(n))),
    );
  });
  const titles = ["player", "territories", "armies", "cards"].map((key) =>
    html("th", {}, say(`standings.${key}`)),
  );
  fill(
    byId("standings"),
    html("h3", {}, say("standings.title")),
    html("table", {}, html("thead", {}, html("tr", {}, titles)), html("tbody", {}, rows)),
    !position.ended &&
      html("p", { class: "quiet" }, say("standings.next_trade", { n: tradeValue(position.trades) })),
  );
}
