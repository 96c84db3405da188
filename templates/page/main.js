// Puts the page together. Its fragment says what it shows: a moment of the replay, or orders by touch.
/* global byId, fill, say, locale, translate, phrases, nameOf, board, shapes, steps, sceneOf, findMoment */
/* global language:writable, WorldMap, OrderPad, Controls, tell, showStandings, drawCharts, markRound */
/* global rescueFragment, setFragment, readLink, linkTrouble */

rescueFragment();
const fragment = () => location.hash.slice(1);
const isMoment = () => /^[\w-]*$/.test(fragment());
const link = isMoment() ? null : readLink(fragment());
const trouble = isMoment() ? null : linkTrouble(link);
if (link) language = link.language;
let ordering = false;

const map = new WorldMap((land, point) => (ordering ? pad.tapMap(land, point) : tapReplay(land, point)));
const pad = link && !trouble ? new OrderPad(link, map) : null;
const controls = new Controls(showStep);

// `way` is how he got there: "jump" is an entry in the browser's history, and "glide" is not.
function showStep(index, way) {
  const step = steps[index];
  if (way) setFragment(step.id, way === "jump");
  // Before anything changes, or it would force a layout.
  if (!ordering) document.querySelector("aside").scrollTop = 0;
  showStandings(step);
  markRound(step.round);
  if (ordering) return pad.show();
  map.show(sceneOf(step));
  fill(
    byId("story"),
    tell(step, { onBattle: toggleBattle, onWatch: () => controls.goTo(0, "jump", true), onShare: share }),
  );
  if (way === "jump" && byId("story").getBoundingClientRect().top < byId("stage").offsetHeight)
    scrollTo(0, 0);
}

// Opens the dice of these battles alone, and comes closer to the first.
function openBattles(isWanted) {
  const cards = [...document.querySelectorAll(".battle")];
  for (const card of cards) {
    card.open = isWanted(card);
    if (card.open) card.drawDice();
  }
  const first = cards.find((card) => card.open);
  map.outline(first ? [first.dataset.battle] : []);
  if (first) map.approach(first.dataset.battle);
  first?.scrollIntoView({ block: "nearest" });
  return first;
}

function toggleBattle(isWanted) {
  setFragment(openBattles(isWanted)?.dataset.moment ?? steps[controls.index].id, true);
}

function tapReplay(land, point) {
  if (document.querySelector(`.battle[data-battle="${CSS.escape(land)}"]`))
    toggleBattle((card) => card.dataset.battle === land);
  else if (map.zoom.isFar) map.zoom.approach(point);
}

// Only the moment is shared, whatever else the address holds.
async function share({ currentTarget: button }) {
  const url = new URL(location.pathname, location.href);
  url.hash = document.querySelector(".battle[open]")?.dataset.moment ?? steps[controls.index].id;
  if (navigator.share) return navigator.share({ url: url.href }).catch(() => {});
  try {
    await navigator.clipboard.writeText(url.href);
    fill(button, say("story.copied"));
  } catch {
    prompt(say("story.share"), url.href); // A page served over plain HTTP has no clipboard.
  }
}

function showPage(index = controls.index, way = null) {
  document.documentElement.lang = locale();
  translate(document);
  map.translate();
  fill(byId("edition"), nameOf(board));
  fill(byId("credit"), shapes.credit);
  fill(byId("mode"), say(ordering ? "touch.to_replay" : "touch.to_orders")).hidden = !pad;
  document.body.className = ordering ? "ordering" : "lively";
  for (const id of ["controls", "story", "keys"]) byId(id).hidden = ordering;
  for (const id of ["touch", "bar"]) byId(id).hidden = !ordering;
  drawCharts((step) => ordering || controls.goTo(step, "jump"));
  controls.goTo(ordering ? steps.length - 1 : index, way);
}

function follow() {
  const found = isMoment() ? findMoment(fragment()) : { index: steps.length - 1 };
  const cause = isMoment() ? !found && "no_moment" : trouble;
  const facts = link ? { n: link.round, phase: say(`phase.${link.phase}`) } : {};
  fill(byId("warning"), cause && say(`link.${cause}`, facts)).hidden = !cause;
  ordering = Boolean(pad) && !isMoment();
  map.zoom.showAll();
  showPage(found?.index ?? steps.length - 1);
  if (found?.isBattle) openBattles((card) => card.dataset.moment === fragment());
  else scrollTo(0, 0);
  if (ordering && pad.kind === "targets") map.approach(pad.draft.questions[0].land);
}

byId("language").onclick = () => {
  language = Object.keys(phrases).find((other) => other !== language);
  showPage();
};
byId("mode").onclick = () => {
  setFragment(ordering ? steps.findLast((step) => !step.open).id : link.original, true);
  follow();
};
// Another link for orders is from a later mail, so it needs the page as it is now.
addEventListener("hashchange", () => {
  const isKnown = isMoment() || (link && readLink(fragment())?.original === link.original);
  if (isKnown) follow();
  else location.reload();
});

history.scrollRestoration = "manual";
for (const part of [document.querySelector("main"), byId("language")]) part.hidden = false;
follow();
