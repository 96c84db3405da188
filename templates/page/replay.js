// From the log's events to steps, each with the position after it. Mirrors moderator/rules/position.py.

function add(counts, key, change) {
  counts[key] = (counts[key] ?? 0) + change;
}

function applyEvent(position, event) {
  const { owners, armies, cards, forces } = position;
  switch (event.type) {
    case "dealt":
      for (const [land, seat] of Object.entries(event.owners)) {
        owners[land] = seat;
        armies[land] = 1;
        cards[seat] = Number(event.jokers.includes(seat));
      }
      break;
    case "opened":
      Object.assign(position, { round: event.round, phase: event.phase, forces: {}, choosers: [] });
      break;
    case "traded":
      for (const [land, n] of Object.entries(event.bonus)) armies[land] += n;
      cards[event.seat] -= event.cards.length;
      position.trades = event.number;
      break;
    case "placed":
      for (const [land, n] of Object.entries(event.armies)) armies[land] += n;
      break;
    case "exceeded":
    case "contested":
      if (event.chooser) position.choosers.push(event.chooser);
      break;
    case "marched":
      for (const [origin, target, , n] of event.legs) {
        armies[origin] -= n;
        if (n) add((forces[target] ??= {}), event.seat, n);
      }
      break;
    case "battle": {
      const [attackers, defenders] = event.left;
      if (event.strike) {
        Object.assign(forces[event.territory], { [event.attacker]: attackers, [event.defender]: defenders });
        break;
      }
      delete forces[event.territory][event.attacker];
      if (attackers) owners[event.territory] = event.attacker;
      armies[event.territory] = attackers || defenders;
      break;
    }
    case "moved":
      for (const [origin, target, , n] of event.legs) {
        armies[origin] -= n;
        armies[target] += n;
      }
      break;
    case "eliminated":
      position.out.push(event.seat);
      break;
    case "drew":
      cards[event.seat] += 1;
      break;
    case "inherited":
      if (event.heir) cards[event.heir] += event.cards;
      cards[event.victim] = 0;
      break;
    case "assigned":
      (position.objectives[event.seat] ??= []).push(event.objective);
      break;
    case "ended":
      Object.assign(position, { ended: event, forces: {}, choosers: [] });
  }
}

// The kind of step that this event begins, if it begins one.
function stepBegunBy(event, step) {
  if (event.type === "opened") return event.phase;
  if (event.type === "battle" && step.kind === "attack") return "battles";
  return { started: "deal", undone: "undone", ended: "end" }[event.type];
}

function replay(events) {
  const copy = (value) => JSON.parse(JSON.stringify(value));
  const steps = [];
  const openings = new Map();
  let position = {
    round: 0,
    owners: {},
    armies: {},
    cards: {},
    forces: {},
    trades: 0,
    out: [],
    choosers: [],
    objectives: {},
  };
  let names = events[0].players;
  let step;

  events.forEach((event, index) => {
    const kind = stepBegunBy(event, step);
    if (event.type === "undone") {
      const opening = openings.get(`${event.round} ${event.phase}`);
      for (const later of steps.slice(opening.step)) later.undone = later.kind !== "undone";
      position = opening.position;
    }
    if (kind) {
      position = copy(position);
      step = { kind, position, events: [], open: event.type === "opened" };
      steps.push(step);
    }
    applyEvent(position, event);
    step.events.push({ ...event, names }); // With the names that the seats had just before it.
    if (event.matter === "replaced" && event.seat && event.detail)
      names = { ...names, [event.seat]: event.detail };
    if (event.type === "opened") {
      openings.set(`${event.round} ${event.phase}`, { step: steps.length - 1, position: copy(position) });
    }
    if (event.type === "ordered") step.open = false;
    Object.assign(step, { names, lines: index + 1 });
  });

  // A phase that was cut short before any order is no step, unless something was said in it.
  const isEmpty = (one) => one.open && !eventsOf(one, "said", "notice").length;
  return steps.filter((one) => one === step || !isEmpty(one));
}

const eventsOf = (step, ...types) => step.events.filter((event) => types.includes(event.type));
