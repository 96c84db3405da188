// Puts the page together: the replay, and orders by touch if the link allows them.

const hasLink = location.hash.length > 1;
const link = readLink(location.hash);
const trouble = linkTrouble(link);
if (link) language = link.language;
let ordering = !trouble;

const map = new WorldMap((land) => (ordering ? pad.tap(land) : openBattle(land)));
const pad = trouble ? null : new OrderPad(link, map);
const controls = new Controls(showStep);

function showStep(index) {
  const step = steps[index];
  // Before anything changes, or it would force a layout.
  if (!ordering) document.querySelector("aside").scrollTop = 0;
  showStandings(step);
  markRound(step.round);
  if (ordering) return pad.show();
  map.show(sceneOf(step));
  fill(byId("story"), tell(step, { onBattle: showBattle, onWatch: () => controls.goTo(0, true) }));
}

function showBattle(land) {
  map.outline([...document.querySelectorAll(".battle[open]")].map((card) => card.dataset.battle));
  if (land) map.zoom.approach(land);
}

// A tap on a battlefield opens its dice.
function openBattle(land) {
  for (const card of document.querySelectorAll(".battle")) card.open = card.dataset.battle === land;
  document.querySelector(".battle[open]")?.scrollIntoView({ block: "nearest" });
}

function showPage() {
  document.documentElement.lang = locale();
  translate(document);
  map.translate();
  fill(byId("edition"), nameOf(board));
  fill(byId("credit"), shapes.credit);
  if (hasLink && trouble) {
    fill(
      byId("warning"),
      say(`link.${trouble}`, link ? { n: link.round, phase: say(`phase.${link.phase}`) } : {}),
    ).hidden = false;
  }
  fill(byId("mode"), say(ordering ? "touch.to_replay" : "touch.to_orders")).hidden = !pad;
  document.body.className = ordering ? "ordering" : "lively";
  for (const id of ["controls", "story", "keys"]) byId(id).hidden = ordering;
  byId("touch").hidden = !ordering;
  drawCharts((index) => ordering || controls.goTo(index));
  controls.goTo(ordering ? steps.length - 1 : controls.index);
}

byId("language").onclick = () => {
  language = Object.keys(phrases).find((other) => other !== language);
  showPage();
};
byId("mode").onclick = () => {
  ordering = !ordering;
  showPage();
};
// A new link in the same tab is for a later phase, so it needs the page as it is now.
addEventListener("hashchange", () => location.reload());

for (const part of [document.querySelector("main"), byId("language")]) part.hidden = false;
showPage();
map.zoom.settle();
