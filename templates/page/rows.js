// A row for each line of the draft, with its count and odds. Rows are kept, so that typing in one goes on.

class Rows {
  constructor(draft, onChange) {
    this.draft = draft;
    this.onChange = onChange;
    this.rows = new Map();
  }

  build(line) {
    const set = (count) => {
      this.draft.set(line, count);
      this.onChange();
    };
    const button = (name, text, count) =>
      html("button", { class: name, "data-label": `touch.${name}`, onclick: () => set(count()) }, text);
    // An emptied field is a number about to be typed, not an order taken back.
    const oninput = ({ target }) =>
      /^\d+$/.test(target.value) && Number(target.value) > 0 && set(Number(target.value));
    const onchange = ({ target }) => (/^0+$/.test(target.value) ? set(0) : (target.value = line.count));
    return html(
      "li",
      { class: line.origin ? "card row leg" : "card row" },
      html("p"),
      line.kind === "attacks" && html("meter", { low: 0.4, high: 0.7, optimum: 1, "aria-hidden": true }),
      button("fewer", "−", () => line.count - 1),
      html("input", { inputmode: "numeric", oninput, onchange, onfocus: ({ target }) => target.select() }),
      button("more", "+", () => line.count + 1),
      html("button", { class: "most", "data-say": "touch.most", onclick: () => set(Infinity) }),
      button("remove", "×", () => 0),
    );
  }

  update(line, row) {
    const title = [line.origin, line.target].filter(Boolean).map(landName).join(" → ");
    let note = line.kind === "moves" && !this.draft.held.includes(line.target) && say("touch.if_conquered");
    if (line.kind === "attacks") {
      const [attackers, defenders] = [
        this.draft.forceOn(line.target),
        this.draft.position.armies[line.target],
      ];
      row.querySelector("meter").value = winChance(attackers, defenders);
      note = say("touch.odds", { attackers, defenders, chance: percent(winChance(attackers, defenders)) });
    }
    fill(row.querySelector("p"), html("b", {}, title), note && html("span", { class: "note" }, note));
    const input = row.querySelector("input");
    input.setAttribute("aria-label", title);
    if (input.value !== String(line.count)) input.value = line.count;
    for (const button of row.querySelectorAll(".more, .most")) button.disabled = this.draft.room(line) < 1;
  }

  // The newest goes on top, next to the map.
  show(kind) {
    const lines = this.draft.of(kind);
    for (const [line, row] of this.rows) {
      if (lines.includes(line)) continue;
      this.rows.delete(line);
      row.remove();
    }
    for (const line of lines) {
      if (!this.rows.has(line)) {
        this.rows.set(line, this.build(line));
        byId("rows").prepend(this.rows.get(line));
      }
      this.update(line, this.rows.get(line));
    }
    translate(byId("rows"));
  }
}
