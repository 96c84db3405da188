// The orders being built. Whatever is done to it, it holds only orders that the rules would carry out in full.

class Draft {
  constructor(link, position) {
    this.link = link;
    this.position = position;
    this.held = lands.filter((land) => position.owners[land] === link.seat);
    const later = ["attacks", "moves"];
    this.kinds =
      link.phase === "attack"
        ? later
        : start.options.pace === "single"
          ? ["placements", ...later]
          : ["placements"];
    this.mayTrade = this.kinds.includes("placements") && link.trade > 0;
    this.trading = this.mayTrade && link.forced;
    this.lines = []; // Each has a kind, a target and a count; an attack or a move has an origin too.
  }

  of(kind) {
    return this.lines.filter((line) => line.kind === kind);
  }

  total(isCounted) {
    return sum(this.lines.filter(isCounted).map((line) => line.count));
  }

  placedOn(land) {
    return this.total((line) => line.kind === "placements" && line.target === land);
  }

  forceOn(land) {
    return this.total((line) => line.kind === "attacks" && line.target === land);
  }

  // What is left to place. A continent's bonus is spent first, and only inside it.
  purse() {
    if (!this.kinds.includes("placements")) return { free: 0, bonuses: {} };
    const purse = {
      free: this.link.free + (this.trading ? this.link.trade : 0),
      bonuses: { ...this.link.bonuses },
    };
    for (const { target, count } of this.of("placements")) {
      const { continent } = board.territories[target];
      const fromBonus = Math.min(count, purse.bonuses[continent] ?? 0);
      if (fromBonus) purse.bonuses[continent] -= fromBonus;
      purse.free -= count - fromBonus;
    }
    return purse;
  }

  unplaced() {
    const { free, bonuses } = this.purse();
    return free + sum(Object.values(bonuses));
  }

  // How many more can leave a territory. One stays.
  spare(land) {
    return this.position.armies[land] + this.placedOn(land) - 1 - this.total((line) => line.origin === land);
  }

  // A move may end in a territory that is about to be conquered.
  targets(kind, origin) {
    return board.territories[origin].neighbours.filter((land) =>
      kind === "attacks" ? !this.held.includes(land) : this.held.includes(land) || this.forceOn(land) > 0,
    );
  }

  // How many more armies this line could take.
  room({ kind, origin, target }) {
    if (kind !== "placements")
      return this.targets(kind, origin).includes(target) ? this.spare(origin) : -Infinity;
    const { free, bonuses } = this.purse();
    return free + (bonuses[board.territories[target].continent] ?? 0);
  }

  // The line for this order, which joins the draft once it has an army.
  line(kind, origin, target) {
    return (
      this.of(kind).find((line) => line.origin === origin && line.target === target) ?? {
        kind,
        origin,
        target,
        count: 0,
      }
    );
  }

  set(line, count) {
    line.count = clamp(count, 0, line.count + this.room(line));
    if (!this.lines.includes(line)) this.lines.push(line);
    this.mend();
  }

  setTrading(trading) {
    this.trading = trading;
    this.mend();
  }

  // Serves the lines again in order, which cuts whatever a change has left without armies or a destination.
  mend() {
    const lines = this.kinds.flatMap((kind) => this.of(kind));
    this.lines = [];
    for (const line of lines) {
      line.count = Math.min(line.count, this.room(line));
      if (line.count > 0) this.lines.push(line);
    }
  }
}
