// Lays out a step's sentences, and draws a battle's dice.
/* global html, svg, fill, say, number, moment, language, locale, latest, seats, colourOf, player */
/* exported tell */

// Each face's pips, as places in a grid of three by three.
const PIPS = { 1: "4", 2: "26", 3: "246", 4: "0268", 5: "02468", 6: "023568" };

function die(face, look) {
  return svg(
    "svg",
    { class: `die ${look}`, viewBox: "0 0 24 24", role: "img", "aria-label": face },
    svg("rect", { width: 24, height: 24, rx: 5 }),
    [...PIPS[face]].map((place) =>
      svg("circle", { cx: 6 + 6 * (place % 3), cy: 6 + 6 * Math.floor(place / 3), r: 2.2 }),
    ),
  );
}

function throwRow([attack, defence, wins, ...left]) {
  const side = (faces, look, loss) =>
    html(
      "span",
      {},
      [...faces].map((face, pair) => die(face, wins[pair] === loss ? `${look} beaten` : look)),
    );
  const after = html("small", {}, left.map(number).join(" × "));
  return html("div", { class: "throw" }, side(attack, "attack", "0"), after, side(defence, "defence", "1"));
}

function diceRows({ throws, skipped }) {
  const rows = throws.map(throwRow);
  if (skipped) {
    const [n, attackers, defenders] = skipped;
    const gap = html("p", { class: "skipped quiet" }, say("battle.skipped", { n, attackers, defenders }));
    rows.splice(rows.length / 2, 0, gap);
  }
  return rows;
}

// A sentence, behind the mark of the seat that it is about.
function sentence({ words, colour }) {
  const seat = seats.find((one) => colourOf(one) === colour);
  return [seat && player(seat, ""), html("bdi", {}, words[language][0])];
}

function battleCard(line, onOpen) {
  const { fight } = line;
  const dice = html("div");
  const drawDice = () => fill(dice, diceRows(fight));
  const onclick = (event) => {
    const own = event.currentTarget.parentElement;
    const wasOpen = own.open;
    event.preventDefault();
    onOpen((card) => card === own && !wasOpen);
  };
  const look = fight.conquest ? "card battle won" : "card battle";
  const headline = html(
    "span",
    {},
    sentence(line),
    " ",
    fight.upset && html("mark", {}, say("battle.upset")),
  );
  const foot = html(
    "span",
    { class: "foot quiet" },
    line.words[language][1],
    html("u", {}, say("battle.dice")),
  );
  return html(
    "details",
    { class: look, "data-battle": fight.land, "data-moment": line.moment, drawDice },
    html("summary", { onclick }, headline, foot),
    dice,
  );
}

function lineCard(line) {
  const detail = line.words[language][1];
  return html(
    line.moment ? "a" : "div",
    { class: `card ${line.type}`, href: line.moment && `#${line.moment}` },
    html("p", {}, sentence(line)),
    detail !== "" && html("p", { class: "lines" }, detail),
    line.at && html("p", { class: "quiet" }, moment(line.at)),
  );
}

function stepTitle(step) {
  const round = step.round > 0 && say("step.round", { n: step.round });
  return [say(step.open ? `step.open_${step.kind}` : `step.${step.kind}`), round].filter(Boolean);
}

function tell(step, { onBattle, onWatch, onShare }) {
  const [title, round] = stepTitle(step);
  const warning = (text) => html("p", { class: "warning" }, text);
  const asked = new Set(step === latest ? step.questions.map(({ chooser }) => chooser) : []);
  const choosers = [...asked].map((seat) => step.names[seat]);
  return [
    html(
      "header",
      {},
      html("h2", {}, title, " ", html("small", {}, round)),
      html("button", { id: "share", onclick: onShare }, say("story.share")),
    ),
    step.undone && warning(say("story.taken_back")),
    step.open && step === latest && html("p", { class: "quiet" }, say("story.sealed")),
    choosers.length > 0 &&
      warning(say("story.deciding", { players: new Intl.ListFormat(locale()).format(choosers) })),
    step.lines.map((line) => (line.fight ? battleCard(line, onBattle) : lineCard(line))),
    step.kind === "end" && html("button", { class: "main", onclick: onWatch }, say("end.watch")),
  ];
}
