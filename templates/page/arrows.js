// Attacks and moves on the map: bold if won, hollow-headed until fought, crossed out if lost, dotted for a move.

const HEAD = 20;
const CELL = 8;
const BENDS = [0.12, -0.12, 0.35, -0.35, 0.7, -0.7, 1.1, -1.1];

const distance = (one, other) => Math.sqrt((one[0] - other[0]) ** 2 + (one[1] - other[1]) ** 2);
const spotOf = (land) => shapes.territories[land].badge;

function arc([x0, y0], [x1, y1], bend) {
  const length = distance([x0, y0], [x1, y1]) || 1;
  const pull = bend * Math.min(1, 150 / length); // A long arrow bends no further than a middling one.
  const [x, y] = [(x0 + x1) / 2 - (y1 - y0) * pull, (y0 + y1) / 2 + (x1 - x0) * pull];
  const count = Math.ceil(length / 6);
  return Array.from({ length: count + 1 }, (_, n) => {
    const [t, u] = [n / count, 1 - n / count];
    return [u * u * x0 + 2 * t * u * x + t * t * x1, u * u * y0 + 2 * t * u * y + t * t * y1];
  });
}

// The corners of each piece of an arrow: two pieces if it wraps round the edges.
function courses(origin, target) {
  const route = shapes.routes.find(({ ends }) => ends.includes(origin) && ends.includes(target));
  const backwards = route?.ends[0] === target;
  const lines = backwards ? route.lines.map((line) => [...line].reverse()).reverse() : (route?.lines ?? []);
  if (lines.length > 1)
    return [
      [spotOf(origin), lines[0].at(-1)],
      [lines.at(-1)[0], spotOf(target)],
    ];
  // A diagram's line turns to avoid tiles, and so must the arrow.
  const turns = route && !route.dashed ? lines[0].slice(1, -1) : [];
  return [[spotOf(origin), ...turns, spotOf(target)]];
}

const cellOf = (x, y) => Math.floor(x / CELL) + 4096 * Math.floor(y / CELL);

// How much an arrow would hide in each cell of a grid over the map.
class Crowding {
  constructor(armies) {
    this.cells = new Map();
    for (const land of lands) {
      this.take(shapes.territories[land].label, 5 * landName(land).length, 9, 1);
      this.take(spotOf(land), BADGE_HALF + badgeExtra(armies[land]) - 4, BADGE_HALF - 4, 3);
    }
  }

  take([x, y], across, down, weight) {
    for (let row = cellOf(0, y - down); row <= cellOf(0, y + down); row += 4096) {
      for (let column = cellOf(x - across, 0); column <= cellOf(x + across, 0); column++)
        this.cells.set(row + column, weight);
    }
  }

  at(point) {
    return this.cells.get(cellOf(point[0], point[1])) ?? 0;
  }
}

function isUnderBadge(point, land, armies) {
  const spot = spotOf(land);
  const [across, down] = [
    Math.max(0, Math.abs(point[0] - spot[0]) - badgeExtra(armies[land])),
    point[1] - spot[1],
  ];
  return across ** 2 + down ** 2 < (BADGE_HALF + 5) ** 2;
}

// The straightest course that is long enough to be seen and hides little.
function freest(corners, ends, armies, crowding) {
  let best = { cost: Infinity };
  for (const [rank, bend] of (corners.length > 2 ? [0] : BENDS).entries()) {
    if (rank >= best.cost) break;
    const way = corners.slice(1).flatMap((corner, index) => arc(corners[index], corner, bend));
    const clear = way.filter((point) => !ends.some((land) => isUnderBadge(point, land, armies)));
    const points = clear.length > 1 ? clear : way;
    const length = sum(points.slice(1).map((point, index) => distance(point, points[index])));
    const cost = rank + sum(points.map((point) => crowding.at(point))) + Math.max(0, 60 - length) / 2;
    if (cost < best.cost) best = { points, cost };
  }
  return best.points;
}

function arrowShape(points, colour, outcome) {
  const tip = points.at(-1);
  const length = outcome === "lost" ? HEAD / 2 : HEAD;
  const shaft = points.filter((point, index) => !index || distance(point, tip) >= length);
  const angle = (Math.atan2(tip[1] - shaft.at(-1)[1], tip[0] - shaft.at(-1)[0]) * 180) / Math.PI;
  const transform = `translate(${tip}) rotate(${angle})`;
  const width = { won: 8, lost: 3.5, planned: 6, moved: 5 }[outcome];
  const head = outcome === "lost" ? "M-16,-7L-2,7M-16,7L-2,-7" : "M-2,0L-21,10L-21,-10Z";
  const dots = outcome === "moved" ? "0.1 11" : null;
  // It starts on land of its own colour and may cross any other, so it has two casings.
  const d = linePath(shaft);
  const coats = [
    [WHITE, 6.5],
    [INK, 4],
    [colour, 0],
  ].map(([paint, extra]) => [
    svg("path", { d, fill: "none", stroke: paint, "stroke-width": width + extra, "stroke-dasharray": dots }),
    svg("path", {
      d: head,
      transform,
      fill: paint,
      stroke: paint,
      "stroke-width": extra + (outcome === "lost" ? 4 : 1),
    }),
  ]);
  const hollow = outcome === "planned" && svg("path", { d: head, transform, fill: WHITE });
  return { shape: svg("g", { class: `arrow ${outcome}` }, coats, hollow), shaft };
}

// Near the middle of the shaft, where it hides least.
function tagSpot(shaft, crowding) {
  const cost = ([x, y], index) =>
    sum(
      [
        [-12, 0],
        [12, 0],
        [0, -12],
        [0, 12],
      ].map(([across, down]) => crowding.at([x + across, y + down])),
    ) + Math.abs(index / shaft.length - 0.5);
  const costs = shaft.map(cost);
  return shaft[costs.indexOf(Math.min(...costs))];
}

// Shafts and tags apart, since the tags go above everything else.
function drawArrows(arrows, armies) {
  const [shafts, tags, crowding] = [[], [], new Crowding(armies)];
  for (const { origin, target, seat, count, outcome } of arrows) {
    for (const corners of courses(origin, target)) {
      const points = freest(corners, [origin, target], armies, crowding);
      const { shape, shaft } = arrowShape(points, colourOf(seat), outcome);
      const spot = tagSpot(shaft, crowding);
      shafts.push(shape);
      tags.push(tag(spot, String(count), colourOf(seat)));
      for (const point of points) crowding.take(point, 8, 8, 1);
      crowding.take(spot, 14, 14, 3);
    }
  }
  return { shafts, tags };
}
