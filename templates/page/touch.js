// Orders by touch: what a tap on the map does to the draft, and the panel that follows it.

class OrderPad {
  constructor(link, map) {
    this.map = map;
    this.draft = new Draft(link, sceneOf(latest));
    this.rows = new Rows(this.draft, () => this.show());
    this.kind = this.draft.kinds[0];
    this.origin = null; // Tapped, and waiting for a destination.
    this.tabs = this.draft.kinds.map((kind) =>
      html("button", { "data-say": `touch.${kind}`, onclick: () => this.choose(kind) }),
    );
    fill(byId("tabs"), this.tabs).hidden = this.tabs.length < 2;
    byId("trade").onchange = ({ target }) => {
      this.draft.setTrading(target.checked);
      this.show();
    };
    byId("ready").onchange = () => showLetter(this.draft);
    byId("copy").onclick = copyLetter;
  }

  choose(kind) {
    [this.kind, this.origin] = [kind, null];
    this.show();
  }

  tap(land) {
    const refusal = this.kind === "placements" ? this.place(land) : this.march(land);
    const owner = latest.names[this.draft.position.owners[land]];
    this.show(refusal && say(`touch.${refusal}`, { land: landName(land), player: owner }));
  }

  // This and `march` give the reason if a tap can do nothing.
  place(land) {
    if (!land) return null;
    if (!this.draft.held.includes(land)) return "not_yours";
    const line = this.draft.line("placements", null, land);
    if (this.draft.room(line) < 1) return "no_purse";
    this.draft.set(line, line.count + 1);
    return null;
  }

  march(land) {
    const { draft, kind, origin } = this;
    this.origin = null;
    if (!land || land === origin) return null;
    if (origin && draft.targets(kind, origin).includes(land)) {
      draft.set(draft.line(kind, origin, land), Infinity);
      return null;
    }
    if (!draft.held.includes(land)) return "not_yours";
    if (draft.spare(land) < 1) return "no_spare";
    if (!draft.targets(kind, land).length) return "no_target";
    this.origin = land;
    this.map.zoom.approach(land);
    return null;
  }

  // The territories where a tap would do something.
  open() {
    const { draft, kind, origin } = this;
    if (origin) return [origin, ...draft.targets(kind, origin)];
    if (kind === "placements") return draft.held;
    return draft.held.filter((land) => draft.spare(land) > 0 && draft.targets(kind, land).length);
  }

  hint() {
    const { draft, kind, origin } = this;
    if (origin) return say("touch.hint_target", { land: landName(origin), n: draft.spare(origin) });
    if (kind === "placements")
      return say(draft.unplaced() ? "touch.hint_placements" : "touch.hint_placed", { n: draft.unplaced() });
    return say(this.open().length ? `touch.hint_${kind}` : "touch.hint_spent");
  }

  // What is left to place; or the destinations as buttons, since one may lie across the map's edge.
  choices() {
    const { draft, kind, origin } = this;
    if (kind === "placements") {
      const { free, bonuses } = draft.purse();
      const purses = [
        [say("touch.free"), free],
        ...Object.entries(bonuses).map(([key, n]) => [nameOf(board.continents[key]), n]),
      ];
      return purses.map(([name, n]) =>
        html("span", { class: "purse" }, `${name} `, html("b", {}, number(n))),
      );
    }
    return (origin ? draft.targets(kind, origin) : []).map((land) => {
      const chance =
        kind === "attacks" &&
        winChance(draft.forceOn(land) + draft.spare(origin), draft.position.armies[land]);
      const name = player(draft.position.owners[land], landName(land));
      return html(
        "button",
        { onclick: () => this.tap(land) },
        name,
        chance !== false && ` ${percent(chance)}`,
      );
    });
  }

  scene() {
    const { draft } = this;
    const placed = Object.fromEntries(draft.of("placements").map(({ target, count }) => [target, count]));
    const armies = { ...draft.position.armies };
    for (const land of draft.held) armies[land] = draft.spare(land) + 1;
    const legs = draft.lines.filter((line) => line.origin);
    return {
      owners: draft.position.owners,
      armies,
      names: latest.names,
      placed: this.kind === "placements" ? placed : {},
      arrows: legs.map((line) => ({
        ...line,
        seat: draft.link.seat,
        outcome: line.kind === "attacks" ? "planned" : "moved",
      })),
      lit: this.origin ? this.open() : draft.held,
      outlined: this.origin ? [this.origin] : [],
    };
  }

  show(refusal) {
    const { draft, kind } = this;
    const { seat, round, trade, forced } = draft.link;
    if (this.origin && draft.spare(this.origin) < 1) this.origin = null;
    this.map.show(this.scene());
    const title = phrase("touch.title", { player: player(seat, latest.names[seat]) });
    fill(byId("touch-title"), title, " ", html("small", {}, say("step.round", { n: round })));
    this.tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", draft.kinds[index] === kind));
    fill(byId("hint"), refusal || this.hint()).classList.toggle("refused", Boolean(refusal));
    fill(byId("choices"), this.choices());
    byId("trade-line").hidden = !draft.mayTrade || kind !== "placements";
    Object.assign(byId("trade"), { checked: draft.trading, disabled: forced });
    fill(byId("trade").nextElementSibling, say(forced ? "touch.forced" : "touch.trade", { n: trade }));
    this.rows.show(kind);
    byId("odds-note").hidden = kind !== "attacks" || !draft.of(kind).length;
    showLetter(draft);
  }
}
