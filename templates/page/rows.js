// The controls of the orders' panel. Each is an element with an `update`, which makes it follow the draft.
/* global html, fill, say, number, percent, language, phrases, board, latest, nameOf, landName, player */
/* global winChance, orderCode, subjectCode */
/* exported showControls, placementControls, legRow, cutControls, targetChoice, tradeChoice */

const live = (element, update) => Object.assign(element, { update });

// Builds a part of the panel only when its `shape` changes, so that typing in it and the focus go on.
function showControls(part, shape, build) {
  if (part.shape !== `${language} ${shape}`) {
    part.shape = `${language} ${shape}`;
    fill(part, build());
  }
  for (const element of part.querySelectorAll("*")) element.update?.();
}

// An order's count, with the buttons that change it. `note` gives the line under its title.
function stepper(pad, order, title, note) {
  const { draft } = pad;
  const button = (name, text, count) => {
    const element = html("button", { class: name, "aria-label": `${say(`touch.${name}`)}: ${title}` }, text);
    element.onclick = () => pad.set(order, count(draft.count(order)));
    // Not `disabled`, which would drop the focus.
    const isSpent = () => (count(1) > 1 ? draft.room(order) < 1 : !draft.count(order));
    return live(element, () => element.setAttribute("aria-disabled", isSpent()));
  };
  const input = html("input", { inputmode: "numeric", autocomplete: "off", "aria-label": title });
  // An emptied field is a number about to be typed, not an order taken back.
  input.oninput = () => /^0*[1-9]\d*$/.test(input.value) && pad.set(order, Number(input.value));
  input.onchange = () => pad.set(order, /^0+$/.test(input.value) ? 0 : draft.count(order));
  input.onfocus = () => input.select();
  const small = html("span", { class: "quiet" });
  const row = html(
    "div",
    { class: "card row", role: "group", "aria-label": title, "data-order": subjectCode(order) },
    html("p", {}, html("b", {}, title), small),
    button("fewer", "−", (n) => n - 1),
    input,
    button("more", "+", (n) => n + 1),
    button("most", say("touch.max"), () => Infinity),
    order.origin && button("remove", "×", () => 0),
  );
  return live(row, () => {
    fill(small, note());
    if (input.value !== String(draft.count(order))) input.value = draft.count(order);
    row.classList.toggle("given", draft.count(order) > 0);
  });
}

// Every territory of his, by continent.
function placementControls(pad) {
  const { draft } = pad;
  const row = (target) =>
    stepper(pad, { kind: "placements", target }, landName(target), () => {
      const [now, card] = [draft.position.armies[target], draft.cardBonus(target)];
      const notes = [
        say(draft.gain(target) ? "touch.becomes" : "touch.has", { now, n: now + draft.gain(target) }),
        card && say("touch.card", { n: card }),
        !draft.targets("attacks", target).length && say("touch.rear"),
      ];
      return notes.filter(Boolean).join(" · ");
    });
  return Object.entries(board.continents).map(([key, continent]) => {
    const held = draft.held.filter((land) => board.territories[land].continent === key);
    const bonus = html("mark");
    live(bonus, () => {
      const n = draft.purse().bonuses[key];
      fill(bonus, n > 0 && say("touch.bonus", { n })).hidden = !n;
    });
    return held.length > 0 && [html("h3", {}, nameOf(continent), " ", bonus), held.map(row)];
  });
}

function legRow(pad, order) {
  const { draft } = pad;
  const row = stepper(pad, order, `${landName(order.origin)} → ${landName(order.target)}`, () => {
    if (order.kind === "moves") return !draft.held.includes(order.target) && say("touch.if_conquered");
    const [attackers, defenders] = [draft.forceOn(order.target), draft.position.armies[order.target]];
    const chance = winChance(attackers, defenders);
    return [
      say("touch.odds", { attackers, defenders, chance: percent(chance) }),
      html("meter", { low: 0.4, high: 0.7, optimum: 1, value: chance, "aria-hidden": "true" }),
    ];
  });
  row.classList.add("leg");
  return row;
}

function cutControls(pad, { seat, armies, wanted }) {
  const row = (target) => {
    const order = { kind: "cuts", seat, target };
    const left = () => wanted[target] - pad.draft.count(order);
    return stepper(pad, order, landName(target), () =>
      say("touch.wanted", { asked: wanted[target], n: left() }),
    );
  };
  const heading = say("touch.exceeded", { player: latest.names[seat], n: armies });
  return [html("h3", {}, heading), Object.keys(wanted).map(row)];
}

// One of several orders about the same thing.
function option(pad, order, ...label) {
  const input = html("input", { type: "radio", name: subjectCode(order), onchange: () => pad.set(order, 1) });
  live(input, () => (input.checked = pad.draft.lines.map(orderCode).includes(orderCode(order))));
  return html("label", { class: "card option" }, input, html("span", {}, label));
}

const group = (title, ...options) => html("fieldset", {}, html("legend", {}, title), options);
const under = (text) => html("span", { class: "quiet" }, text);

function targetChoice(pad, { land: target, forces: [[, attackers], ...rivals] }) {
  const { owners, armies } = pad.draft.position;
  const against = (seat, defenders, key) => [
    player(seat, ""),
    say(key, { player: latest.names[seat] }),
    under(say("touch.odds", { attackers, defenders, chance: percent(winChance(attackers, defenders)) })),
  ];
  return group(
    landName(target),
    option(pad, { kind: "targets", target }, against(owners[target], armies[target], "touch.direct")),
    rivals.map(([seat, n]) =>
      option(pad, { kind: "targets", target, seat }, against(seat, n, "touch.strike")),
    ),
  );
}

function tradeChoice(pad) {
  const { draft } = pad;
  const { sets, trade, forced } = draft.link;
  const box = html("input", { id: "trade", type: "checkbox", disabled: forced });
  box.onchange = () => pad.set(sets[0], Number(box.checked));
  const options = sets.map((order) => {
    const gains = order.cards.filter((card) => draft.cardBonus(card, order));
    const bonus = gains.map((card) => `${landName(card)} +${number(board.card_bonus)}`).join(", ");
    return option(
      pad,
      order,
      order.cards.map((card) => phrases[language].cards[card]).join(", "),
      under(bonus),
    );
  });
  const cards = group(say("touch.cards"), options);
  live(box, () => {
    box.checked = draft.of("trades").length > 0;
    cards.hidden = !box.checked || !sets[0].cards.length;
  });
  return [
    html("label", { class: "card option" }, box, say(forced ? "touch.forced" : "touch.trade", { n: trade })),
    cards,
  ];
}
