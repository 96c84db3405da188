// The game that this page holds, as moderator/reports/archive/steps.py told it.
/* global byId */
/* exported shapes, latest, board, colours, isOut, sceneOf, findMoment */

const embedded = (id) => byId(id).textContent;
const shapes = JSON.parse(embedded("shapes"));
const start = JSON.parse(embedded("start"));
const board = start.edition;
const [lands, seats, colours] = JSON.parse(embedded("lists"));
const steps = (embedded("settled") + embedded("recent"))
  .trim()
  .split("\n")
  .map((line) => JSON.parse(line));
const latest = steps.at(-1);

const standingOf = (step, seat) => step.standings.find((row) => row.seat === seat);
const isOut = (step, seat) => standingOf(step, seat).out;
const byLand = (values) => Object.fromEntries(lands.map((land, index) => [land, values[index]]));

// What the map shows for a step.
const sceneOf = (step) => ({
  ...step,
  owners: byLand(step.owners.map((place) => seats[place])),
  armies: byLand(step.armies),
  arrows: step.arrows.map(([origin, target, seat, count, outcome]) => ({
    origin,
    target,
    seat,
    count,
    outcome,
  })),
});

// The step of this name, or of this battle; the latest if there is no name, and null if it is unknown.
function findMoment(name) {
  const isBattle = (step) => step.lines.some((line) => line.fight && line.moment === name);
  const index = name ? steps.findIndex((step) => step.id === name || isBattle(step)) : steps.length - 1;
  return index < 0 ? null : { index, isBattle: isBattle(steps[index]) };
}
