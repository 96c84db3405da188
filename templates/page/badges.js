// A seat's colour, and the outline that tells it without colour: the same as on the map in the mail.

const INK = "#181e28";
const WHITE = "#ffffff";
const GOLD = "#ffb52e";

// In a square from -1 to 1, in the order of the edition's colours.
const OUTLINES = [
  Array.from({ length: 32 }, (_, n) => [Math.cos((n * Math.PI) / 16), Math.sin((n * Math.PI) / 16)]),
  [
    [-0.9, -0.88],
    [0.9, -0.88],
    [0.9, 0.88],
    [-0.9, 0.88],
  ],
  [
    [-1, 0],
    [-0.5, -0.9],
    [0.5, -0.9],
    [1, 0],
    [0.5, 0.9],
    [-0.5, 0.9],
  ],
  [
    [-0.92, -0.9],
    [0.92, -0.9],
    [0.92, 0.45],
    [0, 1],
    [-0.92, 0.45],
  ],
  [
    [0, -1],
    [0.92, -0.45],
    [0.92, 0.9],
    [-0.92, 0.9],
    [-0.92, -0.45],
  ],
  [
    [-0.55, -0.86],
    [1, -0.86],
    [0.55, 0.86],
    [-1, 0.86],
  ],
  [
    [-1, -0.88],
    [1, -0.88],
    [0.7, 0],
    [1, 0.88],
    [-1, 0.88],
    [-0.7, 0],
  ],
  [
    [-0.55, -0.88],
    [0.55, -0.88],
    [1, 0.88],
    [-1, 0.88],
  ],
  [
    [-1, -0.88],
    [1, -0.88],
    [0.55, 0.88],
    [-0.55, 0.88],
  ],
  [
    [-0.9, -0.88],
    [0.45, -0.88],
    [1, 0],
    [0.45, 0.88],
    [-0.9, 0.88],
  ],
];

const colourOf = (seat) => board.colours[seat].rgb;
const channels = (colour) => colour.match(/\w\w/g).map((pair) => parseInt(pair, 16));

function brightness(colour) {
  const [red, green, blue] = channels(colour);
  return 0.299 * red + 0.587 * green + 0.114 * blue;
}

const inkOn = (colour) => (brightness(colour) < 135 ? WHITE : INK);

function blend(colour, other, share) {
  const mixed = channels(colour).map((n, index) => Math.round(n + (channels(other)[index] - n) * share));
  return `#${mixed.map((n) => n.toString(16).padStart(2, "0")).join("")}`;
}

// `extra` draws a wide badge out at the middle, so that its ends keep their shape.
function outlinePath(seat, [x, y], half, extra = 0) {
  const outline = OUTLINES[colours.indexOf(seat) % OUTLINES.length];
  const stretch = (across) => (Math.abs(across) > 0.01 ? Math.sign(across) * extra : 0);
  return areaPath([outline.map(([across, down]) => [x + across * half + stretch(across), y + down * half])]);
}

const BADGE_HALF = 25;
const badgeExtra = (armies) => Math.min(19, 8 * (String(armies).length - 1));

function badge(seat, [x, y], armies) {
  const colour = colourOf(seat);
  const ground = inkOn(colour) === WHITE ? blend(colour, "#000000", 0.3) : blend(colour, WHITE, 0.55);
  const ink = inkOn(ground);
  const size = Math.min(37, 96 / String(armies).length);
  return [
    svg("path", {
      d: outlinePath(seat, [x, y], BADGE_HALF, badgeExtra(armies)),
      fill: ground,
      stroke: ink,
      "stroke-width": 2.5,
    }),
    svg("text", { x, y, fill: ink, "font-size": size }, armies),
  ];
}

function burst([x, y], armies) {
  const spikes = Array.from({ length: 28 }, (_, n) => {
    const [reach, angle] = [BADGE_HALF + (n % 2 ? 15 : 4), (n * Math.PI) / 14];
    return [x + (reach + badgeExtra(armies)) * Math.cos(angle), y + reach * Math.sin(angle)];
  });
  return svg("path", { class: "burst", d: areaPath([spikes]) });
}

function tag([x, y], text, colour) {
  const width = Math.max(28, 12 + 13 * text.length);
  return svg(
    "g",
    { class: "tag" },
    svg("rect", {
      x: x - width / 2,
      y: y - 14,
      width,
      height: 28,
      rx: 14,
      fill: colour,
      stroke: inkOn(colour),
      "stroke-width": 2,
    }),
    svg("text", { x, y, fill: inkOn(colour), "font-size": 21 }, text),
  );
}

// A name with its seat's mark, for running text.
function player(seat, name) {
  const mark = svg("path", { d: outlinePath(seat, [8, 8], 7.5), fill: colourOf(seat) });
  return html(
    "span",
    { class: "player" },
    svg("svg", { viewBox: "0 0 16 16", "aria-hidden": true }, mark),
    name,
  );
}
