// The game that this page holds, and the questions that are asked of a position.

const embedded = (id) => byId(id).textContent;
const shapes = JSON.parse(embedded("shapes"));
const events = embedded("log")
  .split("\n")
  .filter((line) => line.trim())
  .map((line) => JSON.parse(line));
const start = events[0];
const board = start.edition;
const seats = Object.keys(start.players);
const lands = Object.keys(board.territories);
const steps = replay(events);
const latest = steps.at(-1);

const heldBy = (position, seat) => lands.filter((land) => position.owners[land] === seat);
const membersOf = (continent) => lands.filter((land) => board.territories[land].continent === continent);

const continentsOf = (position, seat) =>
  Object.keys(board.continents).filter((key) =>
    membersOf(key).every((land) => position.owners[land] === seat),
  );

// Armies on the march count too.
const strengthOf = (position, seat) =>
  sum(heldBy(position, seat).map((land) => position.armies[land])) +
  sum(Object.values(position.forces).map((force) => force[seat] ?? 0));

const stageOf = (position) =>
  position.ended ? "finished" : position.choosers.length ? "decision" : position.phase;

function tradeValue(earlierTrades) {
  const beyond = earlierTrades - board.trade_values.length + 1;
  return beyond > 0
    ? board.trade_values.at(-1) + beyond * board.trade_step
    : board.trade_values[earlierTrades];
}

// Winners first, then by territories and armies; of those who are out, whoever lasted longer.
function ranked(position) {
  const merits = (seat) => [
    Number(position.ended?.winners.includes(seat) ?? 0),
    heldBy(position, seat).length,
    strengthOf(position, seat),
    position.out.indexOf(seat),
  ];
  return [...seats].sort(
    (one, other) =>
      merits(other)
        .map((n, index) => n - merits(one)[index])
        .find(Boolean) ?? 0,
  );
}
