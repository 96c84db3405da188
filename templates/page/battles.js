// A battle's card, which opens on its dice.

const THROWS_AT_EACH_END = 5; // What lies between them in a long battle is summed up.
const UPSET = 0.2;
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

// Each throw with its dice paired from the highest down, and the armies before and after it.
function throwsOf(battle) {
  let after = battle.armies;
  return battle.dice.split(" ").map((text) => {
    const [attack, defence] = text.split(":").map((faces) => [...faces].sort().reverse());
    const wins = attack.slice(0, defence.length).map((face, pair) => face > defence[pair]);
    const before = after;
    after = [before[0] - wins.length + sum(wins), before[1] - sum(wins)];
    return { attack, defence, wins, before, after };
  });
}

function throwRow({ attack, defence, wins, after }) {
  return html(
    "div",
    { class: "throw" },
    html(
      "span",
      {},
      attack.map((face, pair) => die(face, wins[pair] === false ? "attack beaten" : "attack")),
    ),
    html("small", {}, after.map(number).join(" × ")),
    html(
      "span",
      {},
      defence.map((face, pair) => die(face, wins[pair] ? "defence beaten" : "defence")),
    ),
  );
}

function diceRows(battle) {
  const throws = throwsOf(battle);
  const skipped = throws.slice(THROWS_AT_EACH_END, -THROWS_AT_EACH_END);
  if (skipped.length < 3) return throws.map(throwRow);
  const [attackers, defenders] = skipped[0].before.map((n, side) => n - skipped.at(-1).after[side]);
  return [
    throws.slice(0, THROWS_AT_EACH_END).map(throwRow),
    html("p", { class: "skipped quiet" }, say("battle.skipped", { n: skipped.length, attackers, defenders })),
    throws.slice(-THROWS_AT_EACH_END).map(throwRow),
  ];
}

function battleCard(battle, onOpen) {
  const sides = [battle.attacker, battle.defender];
  const won = battle.left[0] > 0;
  const chance = winChance(...battle.armies);
  const headline = phrase(battle.strike ? "battle.strike" : won ? "battle.won" : "battle.held", {
    player: html("bdi", {}, battle.names[sides[won ? 0 : 1]]),
    land: html("b", {}, (battle.strike ? nameOf : withArticle)(board.territories[battle.territory])),
  });
  const [attack, defence] = sides.map((seat, side) =>
    html(
      "span",
      {},
      player(seat, battle.names[seat]),
      ` ${number(battle.armies[side])} → ${number(battle.left[side])}`,
    ),
  );
  const dice = html("div");
  const ontoggle = ({ target }) => {
    if (target.open) fill(dice, diceRows(battle));
    onOpen(target.open ? battle.territory : null);
  };
  return html(
    "details",
    {
      class: isConquest(battle) ? "card battle won" : "card battle",
      "data-battle": battle.territory,
      ontoggle,
    },
    html(
      "summary",
      {},
      html(
        "span",
        {},
        headline,
        " ",
        (won ? chance : 1 - chance) < UPSET && html("mark", {}, say("battle.upset")),
      ),
      html("span", { class: "sides" }, attack, "×", defence),
      html(
        "span",
        { class: "foot quiet" },
        html("span", {}, say("battle.chance", { chance: percent(chance) })),
        html("u", {}, say("battle.dice", { n: battle.dice.split(" ").length })),
      ),
    ),
    dice,
  );
}
