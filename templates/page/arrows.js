// Attacks and moves on the map: bold if won, hollow-headed until fought, crossed out if lost, dotted for a move.

const HEAD = 20;
const BENDS = [0.12, -0.12, 0.35, -0.35, 0.7, -0.7, 1.1, -1.1];

const distance = ([x, y], [otherX, otherY]) => Math.hypot(x - otherX, y - otherY);
const spotOf = (land) => shapes.territories[land].badge;

function arc([x0, y0], [x1, y1], bend) {
  const length = distance([x0, y0], [x1, y1]) || 1;
  const pull = bend * Math.min(1, 150 / length); // A long arrow bends no further than a middling one.
  const [x, y] = [(x0 + x1) / 2 - (y1 - y0) * pull, (y0 + y1) / 2 + (x1 - x0) * pull];
  const count = Math.ceil(length / 4);
  return Array.from({ length: count + 1 }, (_, n) => {
    const [t, u] = [n / count, 1 - n / count];
    return [u * u * x0 + 2 * t * u * x + t * t * x1, u * u * y0 + 2 * t * u * y + t * t * y1];
  });
}

// The ways that an arrow might take, for each of its pieces: two pieces if it wraps round the edges.
function courses(origin, target) {
  const route = shapes.routes.find(({ ends }) => ends.includes(origin) && ends.includes(target));
  const backwards = route?.ends[0] === target;
  const lines = backwards ? route.lines.map((line) => [...line].reverse()).reverse() : (route?.lines ?? []);
  const arcs = (from, to) => BENDS.map((bend) => arc(from, to, bend));
  if (lines.length > 1) return [arcs(spotOf(origin), lines[0].at(-1)), arcs(lines.at(-1)[0], spotOf(target))];
  if (lines[0]?.length > 2 && !route.dashed) {
    // A diagram's line turns to avoid tiles, and so must the arrow.
    const corners = [spotOf(origin), ...lines[0].slice(1, -1), spotOf(target)];
    return [[corners.slice(1).flatMap((corner, index) => arc(corners[index], corner, 0).slice(1))]];
  }
  return [arcs(spotOf(origin), spotOf(target))];
}

// The course that is long enough to be seen, and crosses the fewest badges, names and `taken` points.
function freest(ways, ends, armies, taken) {
  const under = ([x, y], land) => {
    const [badgeX, badgeY] = spotOf(land);
    return Math.hypot(Math.max(0, Math.abs(x - badgeX) - badgeExtra(armies[land])), y - badgeY) < BADGE_HALF + 5;
  };
  const onName = ([x, y], land) => {
    const [nameX, nameY] = shapes.territories[land].label;
    return Math.abs(x - nameX) < 5 * landName(land).length && Math.abs(y - nameY) < 13;
  };
  const near = [...new Set(ends.flatMap((land) => board.territories[land].neighbours))];
  const crowding = (point) =>
    3 * near.some((land) => under(point, land)) +
    near.some((land) => onName(point, land)) +
    taken.some((other) => distance(point, other) < 16);
  const judged = ways.map((way, rank) => {
    const clear = way.filter((point) => !ends.some((land) => under(point, land)));
    const points = clear.length > 1 ? clear : way;
    const length = sum(points.slice(1).map((point, index) => distance(point, points[index])));
    return { points, cost: rank + sum(points.map(crowding)) + Math.max(0, 60 - length) / 2 };
  });
  return judged.reduce((best, one) => (one.cost < best.cost ? one : best)).points;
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
  const coats = [[WHITE, 6.5], [INK, 4], [colour, 0]].map(([paint, extra]) => [
    svg("path", { d: linePath(shaft), fill: "none", stroke: paint, "stroke-width": width + extra, "stroke-dasharray": dots }),
    svg("path", { d: head, transform, fill: paint, stroke: paint, "stroke-width": extra + (outcome === "lost" ? 4 : 1) }),
  ]);
  const hollow = outcome === "planned" && svg("path", { d: head, transform, fill: WHITE });
  return { shape: svg("g", { class: `arrow ${outcome}` }, coats, hollow), middle: shaft[Math.floor(shaft.length / 2)] };
}

// Shafts and tags apart, since the tags go above everything else.
function drawArrows(arrows, armies) {
  const [shafts, tags, taken] = [[], [], []];
  for (const { origin, target, seat, count, outcome } of arrows) {
    for (const ways of courses(origin, target)) {
      const points = freest(ways, [origin, target], armies, taken);
      taken.push(...points.filter((_, index) => index % 3 === 0));
      const { shape, middle } = arrowShape(points, colourOf(seat), outcome);
      shafts.push(shape);
      tags.push(tag(middle, String(count), colourOf(seat)));
    }
  }
  return { shafts, tags };
}
