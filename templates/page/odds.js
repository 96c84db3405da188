// The exact chance of a fight to the death, as in moderator/rules/odds.py: small fights are tabulated, and
// a large one jumps to the table's edge by the distribution of a sum of full throws.

function remembered(work) {
  const known = new Map();
  return (...inputs) => {
    const key = inputs.join();
    if (!known.has(key)) known.set(key, work(...inputs));
    return known.get(key);
  };
}

// The ways to roll so many dice, by their faces from the highest down.
const rolls = remembered((dice) => {
  if (!dice) return new Map([["", 1]]);
  const ways = new Map();
  for (const [faces, n] of rolls(dice - 1)) {
    for (const face of "123456") {
      const sorted = [...faces, face].sort().reverse().join("");
      ways.set(sorted, (ways.get(sorted) ?? 0) + n);
    }
  }
  return ways;
});

// The chances that one throw costs the defender 0, 1, 2... armies.
const throwChances = remembered((attackDice, defenceDice) => {
  const pairs = Math.min(attackDice, defenceDice);
  const counts = Array(pairs + 1).fill(0);
  for (const [attack, ways] of rolls(attackDice)) {
    for (const [defence, otherWays] of rolls(defenceDice)) {
      let kills = 0;
      for (let pair = 0; pair < pairs; pair++) kills += attack[pair] > defence[pair];
      counts[kills] += ways * otherWays;
    }
  }
  return counts.map((n) => n / 6 ** (attackDice + defenceDice));
});

// The attacker's chance, by the armies of both sides together and then by his own. It grows until a side
// too weak for a full throw has no hope left.
const oddsTable = remembered((attackDice, defenceDice) => {
  // Losing is tabulated too, as one minus a chance near 1 has no precision left.
  const [wins, losses] = [[[0]], [[1]]];
  for (let total = 1, settled = 0; settled < Math.min(attackDice, defenceDice); total++) {
    const [won, lost] = [[0], [1]];
    for (let attackers = 1; attackers < total; attackers++) {
      const chances = throwChances(Math.min(attackers, attackDice), Math.min(total - attackers, defenceDice));
      const pairs = chances.length - 1;
      const next = (table) =>
        sum(chances.map((chance, kills) => chance * table[total - pairs][attackers - pairs + kills]));
      won.push(next(wins));
      lost.push(next(losses));
    }
    wins.push([...won, 1]);
    losses.push([...lost, 0]);
    if (total >= attackDice + defenceDice)
      settled += Math.max(won[attackDice - 1], losses[total].at(-defenceDice)) < 1e-15;
  }
  return wins;
});

// The sum of two spreads, without its negligible tails. A spread holds the chances from `least` up.
function convolve(one, other) {
  const chances = new Float64Array(one.chances.length + other.chances.length - 1);
  const terms = other.chances;
  one.chances.forEach((chance, i) => {
    for (let j = 0; j < terms.length; j++) chances[i + j] += chance * terms[j];
  });
  let [first, last] = [0, chances.length - 1];
  while (chances[first] < 1e-18) first++;
  while (chances[last] < 1e-18) last--;
  return { least: one.least + other.least + first, chances: chances.subarray(first, last + 1) };
}

function killsIn(throws, chances) {
  const single = { least: 0, chances: Float64Array.from(chances) };
  if (throws === 1) return single;
  const half = killsIn(Math.floor(throws / 2), chances);
  const even = convolve(half, half);
  return throws % 2 ? convolve(even, single) : even;
}

const winChance = remembered((attackers, defenders) => {
  if (attackers <= 0 || defenders <= 0) return Number(attackers > 0);
  const table = oddsTable(board.attack_dice, board.defence_dice);
  const total = attackers + defenders;
  if (total < table.length) return table[total][attackers];
  const pairs = Math.min(board.attack_dice, board.defence_dice);
  const throws = Math.floor((total - table.length) / pairs) + 1;
  const edge = table[total - throws * pairs];
  const { least, chances } = killsIn(throws, throwChances(board.attack_dice, board.defence_dice));
  const fewestLeft = attackers - throws * pairs + least;
  return sum(chances.map((chance, more) => chance * edge[clamp(fewestLeft + more, 0, edge.length - 1)]));
});
