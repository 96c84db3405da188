// Draws the board once, and a scene on it whenever that changes.

const FOG = "#b9bcc0";
const SMALLEST_NAME = 12.5; // Over 11 px on the screen, once the map has come closer.
const ruler = document.createElement("canvas").getContext("2d");

// The size at which a name fits its room, and its width then.
function fitted(text, room, size) {
  ruler.font = `700 ${size}px ${getComputedStyle(document.body).fontFamily}`;
  const width = ruler.measureText(text).width;
  return width > room ? [(size * room) / width, room] : [size, width];
}

function routeShape({ lines, dashed }) {
  return [
    svg("path", { class: dashed ? "route dashed" : "route", d: lines.map(linePath).join("") }),
    [lines[0][0], lines.at(-1).at(-1)].map(([cx, cy]) => svg("circle", { class: "port", cx, cy, r: 4 })),
  ];
}

function banner(key, { label: [x, y], room, rgb }) {
  const name = nameOf(board.continents[key]);
  const [size, width] = fitted(name, room - 66, 22);
  const left = x - width / 2 - 33;
  return svg(
    "g",
    { class: "banner" },
    svg("rect", { x: left, y: y - 18, width: width + 66, height: 36, rx: 18, fill: INK }),
    svg("rect", { x: left + 2, y: y - 16, width: width + 20, height: 32, rx: 16, fill: rgb }),
    svg("text", { x: left + 12 + width / 2, y, fill: inkOn(rgb), "font-size": size }, name),
    svg("text", { x: left + width + 42, y, fill: WHITE, "font-size": 21 }, `+${board.continents[key].bonus}`),
  );
}

class WorldMap {
  constructor(onTap) {
    const element = byId("map");
    const tap = (target, point) => onTap(target.closest("[data-land]")?.dataset.land, point);
    this.zoom = new Zoom(element, tap);
    this.lands = lands.map((key) =>
      svg("path", { class: "land", "data-land": key, d: areaPath(shapes.territories[key].polygons) }),
    );
    this.posts = lands.map((key) => svg("g", { class: "post", role: "img", "data-land": key }));
    this.looks = [];
    this.banners = svg("g");
    [this.outlines, this.under, this.over] = [0, 1, 2].map(() => svg("g", { class: "marks" }));
    const frontiers = shapes.frontiers.map(linePath).join("");
    fill(
      element,
      svg("path", { class: "backdrop", d: areaPath(shapes.backdrop) }),
      Object.values(shapes.continents).map(({ halo, rgb }) =>
        svg("path", { class: "halo", d: areaPath(halo), fill: rgb }),
      ),
      this.lands,
      [
        [INK, 6],
        [WHITE, 2.5],
      ].map(([stroke, width]) =>
        svg("path", { class: "marks frontier", d: frontiers, stroke, "stroke-width": width }),
      ),
      svg("g", { class: "marks" }, shapes.routes.map(routeShape)),
      [this.outlines, this.banners, this.under, this.posts, this.over],
    );
    byId("frame").style.setProperty("--aspect", shapes.width / shapes.height);
    byId("whole").onclick = () => this.zoom.showAll();
    byId("closer").onclick = () => this.zoom.zoomBy(1.6);
    byId("farther").onclick = () => this.zoom.zoomBy(1 / 1.6);
  }

  approach(land) {
    this.zoom.approach(spotOf(land));
  }

  translate() {
    this.nameSizes = lands.map((key) =>
      Math.max(SMALLEST_NAME, fitted(landName(key), shapes.territories[key].room, 18)[0]),
    );
    fill(
      this.banners,
      Object.entries(shapes.continents).map(([key, region]) => banner(key, region)),
    );
  }

  // `lit`, if given, lists the territories that can be tapped; the others are in fog.
  show({ owners, armies, names, placed = {}, arrows = [], conquered = [], lit = null, outlined = [] }) {
    lands.forEach((key, index) => {
      const colour = blend(colourOf(owners[key]), FOG, lit && !lit.includes(key) ? 0.68 : 0);
      const [x, y] = shapes.territories[key].label;
      const [land, post] = [this.lands[index], this.posts[index]];
      // Most territories do not change from one step to the next.
      const look = [
        language,
        colour,
        owners[key],
        names[owners[key]],
        armies[key],
        lit?.includes(key),
      ].join();
      if (this.looks[index] === look) return;
      this.looks[index] = look;
      land.style.fill = colour;
      land.style.stroke = brightness(colour) < 66 ? blend(colour, WHITE, 0.45) : INK;
      fill(
        post,
        svg(
          "title",
          {},
          say("map.land", { land: landName(key), player: names[owners[key]], n: armies[key] }),
        ),
        svg(
          "text",
          { class: "name", x, y, fill: inkOn(colour), stroke: colour, "font-size": this.nameSizes[index] },
          landName(key),
        ),
        badge(owners[key], spotOf(key), armies[key]),
      );
    });
    const { shafts, tags } = drawArrows(arrows, armies);
    const corner = (key) => [spotOf(key)[0] + BADGE_HALF + badgeExtra(armies[key]) + 14, spotOf(key)[1] - 16];
    fill(
      this.under,
      conquered.map((key) => burst(spotOf(key), armies[key])),
      shafts,
    );
    fill(
      this.over,
      tags,
      Object.entries(placed).map(([key, n]) => tag(corner(key), `+${n}`, GOLD)),
    );
    this.outline(outlined);
  }

  outline(keys) {
    const d = areaPath(keys.flatMap((key) => shapes.territories[key].polygons));
    fill(
      this.outlines,
      ["outline casing", "outline"].map((name) => svg("path", { class: name, d })),
    );
  }
}
