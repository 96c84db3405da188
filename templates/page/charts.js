// Territories and armies, round by round. A tap on a chart goes to that round.

const PLOT = { width: 400, height: 210, left: 40, right: 384, top: 10, bottom: 188 };

// The last step of each round, from the deal on, leaving out what was taken back.
const roundEnds = [];
steps.forEach((step, index) => {
  if (!step.undone && !step.open && step.kind !== "undone" && step.kind !== "end")
    roundEnds[step.round] = index;
});

// About four round numbers, from 0 up to `most` or just beyond it.
function ticks(most) {
  const power = 10 ** Math.max(0, Math.floor(Math.log10(most / 5)));
  const gap = [1, 2, 5, 10].map((n) => n * power).find((n) => most / n <= 5);
  return Array.from({ length: Math.ceil(most / gap) + 1 }, (_, n) => n * gap);
}

const lastRound = Math.max(1, roundEnds.length - 1);
const roundX = (round) => PLOT.left + ((PLOT.right - PLOT.left) * Math.min(round, lastRound)) / lastRound;

function chart(key, goTo) {
  const series = seats.map((seat) => {
    const counts = roundEnds.map((index) => standingOf(steps[index], seat)[key]);
    return counts.filter((_, round) => counts[round - 1] !== 0); // A line ends where its player fell.
  });
  const levels = ticks(Math.max(...series.flat()));
  const y = (n) => PLOT.bottom - ((PLOT.bottom - PLOT.top) * n) / levels.at(-1);
  const lines = series.map((counts) => counts.map((n, round) => [roundX(round), y(n)]));
  // Each line carries its seat's mark at intervals, staggered so that the marks do not pile up.
  const gap = Math.ceil(lastRound / 4);
  const isMarked = (round, index) =>
    round === lines[index].length - 1 || (round + Math.floor((index * gap) / seats.length)) % gap === 0;
  const onclick = (event) => {
    const box = event.currentTarget.getBoundingClientRect();
    const share =
      (((event.clientX - box.left) * PLOT.width) / box.width - PLOT.left) / (PLOT.right - PLOT.left);
    goTo(roundEnds[clamp(Math.round(share * lastRound), 0, roundEnds.length - 1)]);
  };
  return svg(
    "svg",
    { viewBox: `0 0 ${PLOT.width} ${PLOT.height}`, role: "img", "aria-label": say(`chart.${key}`), onclick },
    levels.map((n) => [
      svg("line", { class: "grid", x1: PLOT.left, x2: PLOT.right, y1: y(n), y2: y(n) }),
      svg("text", { x: PLOT.left - 7, y: y(n) + 4, "text-anchor": "end" }, number(n)),
    ]),
    ticks(lastRound)
      .filter((round) => round <= lastRound)
      .map((round) => svg("text", { x: roundX(round), y: PLOT.bottom + 17, "text-anchor": "middle" }, round)),
    svg("line", { class: "cursor", y1: PLOT.top, y2: PLOT.bottom }),
    seats.map((seat, index) => [
      svg("polyline", { class: "casing", points: lines[index].join(" ") }),
      svg("polyline", { points: lines[index].join(" "), stroke: colourOf(seat) }),
    ]),
    seats.map((seat, index) =>
      lines[index].map(
        (point, round) =>
          isMarked(round, index) &&
          svg("path", {
            d: outlinePath(seat, point, 5),
            fill: colourOf(seat),
            stroke: "currentColor",
            "stroke-width": 0.8,
          }),
      ),
    ),
  );
}

function drawCharts(goTo) {
  for (const key of ["territories", "armies"])
    fill(byId(`chart-${key}`), html("h3", {}, say(`chart.${key}`)), chart(key, goTo));
}

function markRound(round) {
  for (const cursor of document.querySelectorAll(".cursor"))
    furnish(cursor, { x1: roundX(round), x2: roundX(round) }, []);
}
