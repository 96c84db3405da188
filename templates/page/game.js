// The game that this page holds, as moderator/reports/archive/steps.py told it.
/* global byId */
/* exported shapes, latest, membersOf, isOut, sceneOf */

const embedded = (id) => byId(id).textContent;
const shapes = JSON.parse(embedded("shapes"));
const start = JSON.parse(embedded("start"));
const board = start.edition;
const seats = Object.keys(start.players);
const lands = Object.keys(board.territories);
const steps = (embedded("settled") + embedded("recent"))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const latest = steps.at(-1);

const membersOf = (continent) => lands.filter((land) => board.territories[land].continent === continent);
const standingOf = (step, seat) => step.standings.find((row) => row.seat === seat);
const isOut = (step, seat) => standingOf(step, seat).out;
const byLand = (values) => Object.fromEntries(lands.map((land, index) => [land, values[index]]));

// What the map shows for a step.
const sceneOf = (step) => ({
  ...step,
  owners: byLand(step.owners.map((place) => seats[place])),
  armies: byLand(step.armies),
  arrows: step.arrows.map(([origin, target, seat, count, outcome]) => ({ origin, target, seat, count, outcome })),
});
