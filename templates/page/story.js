// Tells what happened in one step.

function stepTitle(step) {
  const round = step.position.round > 0 && say("step.round", { n: step.position.round });
  return [say(step.open ? `step.open_${step.kind}` : `step.${step.kind}`), round].filter(Boolean);
}

function tellDeal(step) {
  const [dealt] = eventsOf(step, "dealt");
  return seats.map((seat) => {
    const held = heldBy(step.position, seat);
    const key = dealt.jokers.includes(seat) ? "story.dealt_joker" : "story.dealt";
    return card(deed(dealt, key, { n: held.length }, seat), detail(held.map(landName).join(", ")));
  });
}

function tellPlacement(step, ordered) {
  const own = (type) => eventsOf(step, type).filter((event) => event.seat === ordered.seat);
  const amounts = (pairs, sign = "") =>
    pairs.map(([land, n], index) => [
      index > 0 && ", ",
      landName(land),
      "\u00a0",
      html("b", {}, sign + number(n)),
    ]);
  const aside = (key, pairs) => pairs.length > 0 && detail(phrase(key, { lands: amounts(pairs) }));
  const [placed] = own("placed");
  // Until a cut is decided, only what was asked for is known.
  const pairs = placed ? Object.entries(placed.armies) : ordered.placements;
  return card(
    deed(ordered, ordered.silent ? "story.silent" : placed ? "story.placed" : "story.asked", {
      n: sum((pairs ?? []).map(([, n]) => n)),
    }),
    pairs?.length > 0 && detail(amounts(pairs, "+")),
    own("traded").map(({ cards, value, bonus }) =>
      detail(
        phrase("story.traded", { cards: cardNames(cards), n: value }),
        Object.keys(bonus).length > 0 && [" (", amounts(Object.entries(bonus), "+"), ")"],
      ),
    ),
    own("exceeded").map((event) =>
      detail(phrase("story.exceeded", { n: event.armies, player: who(event, event.chooser) })),
    ),
    placed && [
      aside("story.void", placed.void ?? []),
      aside("story.cut", Object.entries(placed.cut ?? {})),
      aside("story.trimmed", Object.entries(placed.trimmed ?? {})),
      placed.lost > 0 && detail(say("story.lost", { n: placed.lost })),
    ],
  );
}

// `key` heads the legs if any army went, and `otherwise` if none did.
function tellLegs(event, key, otherwise) {
  const legs = event.legs ?? [];
  const total = sum(legs.map((leg) => leg[3]));
  return card(
    deed(event, total ? key : otherwise, { n: total }),
    legs.map(([origin, target, asked, n, fault]) =>
      detail(
        html(
          "span",
          { class: !n && "void" },
          `${landName(origin)} → ${landName(target)}`,
          n > 0 && [" ", html("b", {}, number(n))],
        ),
        fault && ` (${say(`fault.${fault}`, { n: asked })})`,
      ),
    ),
  );
}

function tellAttack(step, ordered) {
  const marched = eventsOf(step, "marched").find((event) => event.seat === ordered.seat);
  return tellLegs(marched ?? ordered, "story.attacks", ordered.silent ? "story.silent" : "story.idle");
}

function tellContest(event) {
  return card(
    html("h3", {}, say("story.contested", { land: landName(event.territory) })),
    detail(say("story.contested_order")),
    event.order.map((seat) =>
      html(
        "p",
        { class: "roll" },
        who(event, seat),
        event.rolls[seat].map((face) => die(face, "attack")),
      ),
    ),
  );
}

function tellElimination(event) {
  const key = event.destroyers.length ? "story.destroyed" : "story.eliminated";
  return html("div", { class: "warning" }, deed(event, key, { players: everyone(event, event.destroyers) }));
}

function tellRoundEnd(step) {
  const draws = eventsOf(step, "drew");
  // In a finished game's log, the card itself follows each draw.
  const drawn = (event) => step.events[step.events.indexOf(event) + 1];
  const isKnown = (event) => drawn(event)?.type === "received";
  const lines = [
    draws.map((event) =>
      deed(event, isKnown(event) ? "story.drew_card" : "story.drew", {
        cards: isKnown(event) && cardNames(drawn(event).cards),
      }),
    ),
    eventsOf(step, "inherited")
      .filter((event) => event.cards)
      .map((event) =>
        deed(event, "story.inherited", { n: event.cards, player: who(event, event.victim) }, event.heir),
      ),
    eventsOf(step, "assigned").map((event) =>
      deed(event, "story.reassigned", { objective: objectiveText(event.objective, event.names) }),
    ),
  ].flat();
  return lines.length > 0 && card(lines);
}

function tell(step, { onBattle, onWatch }) {
  const [title, round] = stepTitle(step);
  const choosers = step === latest ? [...new Set(step.position.choosers)] : [];
  const warning = (...children) => html("p", { class: "warning" }, children);
  return [
    html("h2", {}, title, " ", html("small", {}, round)),
    step.undone && warning(say("story.taken_back")),
    eventsOf(step, "undone").map(({ mode, round: n, phase }) =>
      warning(say(`story.${mode}`, { n, phase: say(`phase.${phase}`) })),
    ),
    step.open && step === latest && html("p", { class: "quiet" }, say("story.sealed")),
    choosers.length > 0 && warning(phrase("story.deciding", { players: everyone(step, choosers) })),
    step.kind === "end" && tellEnd(step, onWatch),
    eventsOf(step, "said", "notice").map(remark),
    step.kind === "deal" && tellDeal(step),
    eventsOf(step, "ordered").map((event) =>
      (step.kind === "placement" ? tellPlacement : tellAttack)(step, event),
    ),
    eventsOf(step, "contested").map(tellContest),
    eventsOf(step, "eliminated").map(tellElimination),
    eventsOf(step, "battle").map((battle) => battleCard(battle, onBattle)),
    eventsOf(step, "moved").map((event) => tellLegs(event, "story.moves", "story.no_moves")),
    step.kind !== "deal" && tellRoundEnd(step),
  ];
}
