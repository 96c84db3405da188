// Orders by touch: what a tap on the map does to the draft, and the panel that follows it.
/* global byId, html, fill, say, phrase, percent, landName, player, latest, winChance, Draft, subjectCode */
/* global linkFragment, setFragment, orderText, showLetter, copyLetter, draftScene, tally, caveats */
/* global showControls, placementControls, legRow, cutControls, targetChoice, tradeChoice */
/* exported OrderPad */

class OrderPad {
  constructor(link, map) {
    this.map = map;
    this.draft = new Draft(link, latest);
    this.kinds = this.draft.kinds.filter((kind) => kind !== "trades");
    this.kind = this.kinds[0];
    this.origin = null; // Tapped, and waiting for a destination.
    this.tabs = this.kinds.map((kind) =>
      html("button", { "data-say": `touch.${kind}`, onclick: () => this.choose(kind) }),
    );
    fill(byId("tabs"), this.tabs).hidden = this.tabs.length < 2;
    byId("ready").parentElement.hidden = !link.mayHurry;
    byId("ready").onchange = ({ target }) => {
      this.draft.ready = target.checked;
      this.show();
    };
    byId("send").onclick = () => this.handOver();
    byId("copy").onclick = () => {
      this.handOver();
      copyLetter();
    };
  }

  get isMarching() {
    return ["attacks", "moves"].includes(this.kind);
  }

  handOver() {
    this.draft.markMailed();
    this.show();
  }

  choose(kind) {
    [this.kind, this.origin] = [kind, null];
    this.show();
  }

  set(order, count) {
    this.draft.set(order, count);
    this.show();
  }

  // From afar a finger could mean any of several territories, so that tap only comes closer.
  tapMap(land, point) {
    if (this.map.zoom.isFar) this.map.zoom.approach(point);
    else this.tap(land);
  }

  tap(land) {
    const refusal = this.isMarching ? this.march(land) : land && this.add(land);
    const owner = latest.names[this.draft.position.owners[land]];
    this.show(refusal && say(`touch.${refusal}`, { land: landName(land), player: owner }));
    const row = byId("rows").querySelector(`[data-order="${this.tapped}"]`);
    (this.origin ? byId("choices") : row)?.scrollIntoView({ block: "nearest" });
    this.tapped = null;
  }

  // This and `march` give the reason if a tap can do nothing.
  add(target) {
    const { draft, kind } = this;
    if (kind === "targets") return null;
    const order = { kind, target, seat: kind === "cuts" ? draft.position.owners[target] : undefined };
    if (kind === "placements" && !draft.held.includes(target)) return "not_yours";
    if (draft.room(order) < 1) return kind === "cuts" ? "no_cut" : "no_purse";
    draft.set(order, draft.count(order) + 1);
    this.tapped = subjectCode(order);
    return null;
  }

  march(land) {
    const { draft, kind, origin } = this;
    this.origin = null;
    if (!land || land === origin) return null;
    if (origin && draft.targets(kind, origin).includes(land)) {
      draft.set({ kind, origin, target: land }, Infinity);
      this.tapped = subjectCode({ kind, origin, target: land });
      return null;
    }
    if (!draft.held.includes(land)) return "not_yours";
    if (draft.spare(land) < 1) return "no_spare";
    if (!draft.targets(kind, land).length) return "no_target";
    this.origin = land;
    this.map.approach(land);
    return null;
  }

  origins() {
    const { draft, kind } = this;
    const able = draft.held.filter((land) => draft.spare(land) > 0 && draft.targets(kind, land).length);
    return able.sort((one, other) => draft.spare(other) - draft.spare(one));
  }

  hint() {
    const { draft, kind, origin } = this;
    if (origin) return say("touch.hint_target", { land: landName(origin), n: draft.spare(origin) });
    if (!this.isMarching || this.origins().length) return say(`touch.hint_${kind}`);
    return say(draft.of(kind).length ? "touch.hint_spent" : "touch.hint_none");
  }

  // The origins, or the chosen one's destinations, as buttons: all can be done without the map.
  choices() {
    const { draft, kind, origin } = this;
    const { owners, armies } = draft.position;
    const choice = (land, ...facts) =>
      html(
        "button",
        { onclick: () => this.tap(land) },
        player(owners[land], landName(land)),
        html("small", {}, facts),
      );
    if (!origin)
      return this.origins().map((land) => choice(land, say("touch.spare", { n: draft.spare(land) })));
    const odds = (land) => {
      const [attackers, defenders] = [draft.forceOn(land) + draft.spare(origin), armies[land]];
      return say("touch.odds", { attackers, defenders, chance: percent(winChance(attackers, defenders)) });
    };
    const note = (land) =>
      draft.held.includes(land)
        ? say("touch.has", { now: draft.spare(land) + 1 })
        : say("touch.if_conquered");
    return [
      draft.targets(kind, origin).map((land) => choice(land, (kind === "attacks" ? odds : note)(land))),
      html("button", { onclick: () => this.tap(null) }, say("touch.cancel")),
    ];
  }

  rows() {
    const { draft, kind } = this;
    if (kind === "placements")
      return [draft.link.sets.length > 0 && tradeChoice(this), placementControls(this)];
    if (this.isMarching) return this.origin ? [] : draft.of(kind).map((line) => legRow(this, line));
    return draft.questions.map((question) => (kind === "cuts" ? cutControls : targetChoice)(this, question));
  }

  aheadRows() {
    const { draft } = this;
    const row = (line) => {
      const onclick = () => {
        draft.ahead = draft.ahead.filter((other) => subjectCode(other) !== subjectCode(line));
        this.show();
      };
      const remove = html(
        "button",
        { "aria-label": `${say("touch.remove")}: ${orderText(line)}`, onclick },
        "×",
      );
      return html("div", { class: "card row" }, html("p", {}, orderText(line)), remove);
    };
    return draft.ahead.length > 0 && [html("h3", {}, say("touch.ahead")), draft.ahead.map(row)];
  }

  show(refusal) {
    const { draft, kind } = this;
    const { seat, round } = draft.link;
    const focused = document.activeElement;
    if (this.origin && draft.spare(this.origin) < 1) this.origin = null;
    this.map.show(draftScene(this));
    const title = phrase("touch.title", { player: player(seat, latest.names[seat]) });
    fill(byId("touch-title"), title, " ", html("small", {}, say("step.round", { n: round })));
    fill(byId("age"), caveats(draft)).hidden = !caveats(draft);
    this.tabs.forEach((tab, index) => tab.setAttribute("aria-pressed", this.kinds[index] === kind));
    if (byId("hint").textContent !== this.hint()) fill(byId("hint"), this.hint());
    fill(byId("refusal"), refusal);
    const legs = this.isMarching ? draft.of(kind).map(subjectCode) : [];
    showControls(byId("rows"), [kind, this.origin, legs], () => this.rows());
    const spares = draft.held.map((land) => draft.spare(land));
    showControls(byId("choices"), [kind, this.origin, spares], () => this.isMarching && this.choices());
    showControls(byId("ahead"), draft.ahead.length, () => this.aheadRows());
    byId("odds-note").hidden = kind !== "attacks" || !legs.length;
    byId("ready").checked = draft.ready;
    fill(byId("tally"), tally(this));
    showLetter(draft);
    setFragment(linkFragment(draft));
    // The control that was used is gone, so the keyboard goes on from the instruction.
    if (!focused.isConnected) byId("hint").focus({ preventScroll: true });
  }
}
