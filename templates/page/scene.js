// What the map shows for one step of the replay.

const isConquest = (battle) => battle.left[0] > 0 && !battle.strike;

function arrowsOf(step, type, outcomeOf) {
  return eventsOf(step, type).flatMap(({ seat, legs }) => {
    const arrows = new Map(); // Several lines along one border make one arrow.
    for (const [origin, target, , n] of legs.filter((leg) => leg[3])) {
      const count = n + (arrows.get(`${origin} ${target}`)?.count ?? 0);
      arrows.set(`${origin} ${target}`, { origin, target, seat, count, outcome: outcomeOf(seat, target) });
    }
    return [...arrows.values()];
  });
}

function sceneOf(index) {
  const step = steps[index];
  const placed = {};
  for (const event of eventsOf(step, "traded", "placed")) {
    for (const [land, n] of Object.entries(event.bonus ?? event.armies)) add(placed, land, n);
  }
  const conquests = eventsOf(step, "battle").filter(isConquest);
  const won = (seat, land) =>
    conquests.some((battle) => battle.attacker === seat && battle.territory === land);
  const attacks =
    step.kind === "battles"
      ? arrowsOf(steps[index - 1], "marched", (seat, land) => (won(seat, land) ? "won" : "lost"))
      : arrowsOf(step, "marched", () => "planned");
  return {
    ...step.position,
    names: step.names,
    placed,
    arrows: [...attacks, ...arrowsOf(step, "moved", () => "moved")],
    conquered: [...new Set(conquests.map((battle) => battle.territory))],
  };
}
