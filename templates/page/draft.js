// The orders being built. Whatever is done to it, it holds only orders that the rules would carry out in full.
// A line has a kind and a count, and some of: origin, target, seat and cards.
/* global board, start, lands, sceneOf, sum, clamp, subjectCode, orderCode */
/* exported Draft */

const continentOf = (land) => board.territories[land].continent;

function kindsDue(link, step) {
  if (link.phase === "decision") return [step.kind === "placement" ? "cuts" : "targets"];
  if (link.phase === "attack") return ["attacks", "moves"];
  return ["trades", "placements", ...(start.options.pace === "single" ? ["attacks", "moves"] : [])];
}

class Draft {
  constructor(link, step) {
    this.link = link;
    this.position = sceneOf(step);
    this.held = lands.filter((land) => this.position.owners[land] === link.seat);
    this.questions = step.questions.filter((question) => question.chooser === link.seat);
    this.kinds = kindsDue(link, step);
    this.ready = link.ready;
    this.saidReady = link.saidReady; // The moderator may have him down as ready.
    this.mailed = link.mailed; // The subjects of all that was handed to the mail client; null before that.
    const given = link.draft ?? link.standing;
    this.ahead = given.filter((line) => !this.kinds.includes(line.kind)); // Sent for a later step.
    this.lines = [];
    for (const line of given.filter((one) => this.kinds.includes(one.kind))) {
      const same = this.find(line);
      if (!same) this.lines.push({ ...line });
      else if (["trades", "targets"].includes(line.kind)) Object.assign(same, { seat: undefined }, line);
      else same.count += line.count;
    }
    const asked = this.lines.filter((line) => line.count < Infinity).map(orderCode);
    this.mend();
    this.wasMended = asked.some((code) => !this.lines.map(orderCode).includes(code));
  }

  all() {
    return [...this.lines, ...this.ahead];
  }

  of(kind) {
    return this.lines.filter((line) => line.kind === kind);
  }

  // The line about the same thing.
  find(order) {
    return this.lines.find((line) => subjectCode(line) === subjectCode(order));
  }

  count(order) {
    return this.find(order)?.count ?? 0;
  }

  total(kind, isCounted) {
    return sum(
      this.of(kind)
        .filter(isCounted)
        .map((line) => line.count),
    );
  }

  forceOn(land) {
    return this.total("attacks", (line) => line.target === land);
  }

  cardBonus(land, trade = this.of("trades")[0]) {
    return trade?.cards.includes(land) && this.held.includes(land) ? board.card_bonus : 0;
  }

  // What a territory gains in the placement.
  gain(land) {
    return this.count({ kind: "placements", target: land }) + this.cardBonus(land);
  }

  // What is left to place. A continent's bonus is spent first, and only inside it.
  purse() {
    if (!this.kinds.includes("placements")) return { free: 0, bonuses: {} };
    const purse = {
      free: this.link.free + (this.of("trades").length ? this.link.trade : 0),
      bonuses: { ...this.link.bonuses },
    };
    for (const { target, count } of this.of("placements")) {
      const fromBonus = Math.min(count, purse.bonuses[continentOf(target)] ?? 0);
      if (fromBonus) purse.bonuses[continentOf(target)] -= fromBonus;
      purse.free -= count - fromBonus;
    }
    return purse;
  }

  unplaced() {
    const { free, bonuses } = this.purse();
    return free + sum(Object.values(bonuses));
  }

  uncut(question) {
    return question.armies - this.total("cuts", (line) => line.seat === question.seat);
  }

  // How many more can leave a territory. One stays.
  spare(land) {
    const leaving = sum(this.lines.filter((line) => line.origin === land).map((line) => line.count));
    return this.position.armies[land] + this.gain(land) - 1 - leaving;
  }

  // A move may end in a territory that is about to be conquered.
  targets(kind, origin) {
    return board.territories[origin].neighbours.filter((land) =>
      kind === "attacks" ? !this.held.includes(land) : this.held.includes(land) || this.forceOn(land) > 0,
    );
  }

  // How much more this order could take.
  room(order) {
    const { kind, origin, target, seat } = order;
    if (kind === "trades")
      return this.link.sets.map(orderCode).includes(orderCode(order)) - this.count(order);
    if (kind === "targets") {
      const rivals = this.questions.find((one) => one.land === target)?.forces.slice(1);
      return Number(Boolean(rivals?.some(([rival]) => !seat || rival === seat))) - this.count(order);
    }
    if (kind === "cuts") {
      const question = this.questions.find((one) => one.seat === seat);
      if (!question?.wanted[target]) return 0;
      const isNear = (line) => line.seat === seat && continentOf(line.target) === continentOf(target);
      const inContinent = question.limits[continentOf(target)] - this.total("cuts", isNear);
      return Math.min(question.wanted[target] - this.count(order), inContinent, this.uncut(question));
    }
    if (!this.held.includes(origin ?? target)) return 0;
    if (origin) return this.targets(kind, origin).includes(target) ? this.spare(origin) : 0;
    const { free, bonuses } = this.purse();
    return free + (bonuses[continentOf(target)] ?? 0);
  }

  set(order, count) {
    const line = { ...order, count: clamp(count, 0, this.count(order) + this.room(order)) };
    const place = this.lines.indexOf(this.find(order));
    this.lines[place < 0 ? this.lines.length : place] = line;
    this.mend();
  }

  // Serves the lines again in order, which cuts whatever a change has left without armies or a destination.
  mend() {
    const defaults = {
      trades: this.link.forced ? this.link.sets.slice(0, 1) : [],
      targets: this.questions.map(({ land }) => ({ kind: "targets", target: land, count: 1 })),
    };
    const lines = this.kinds.flatMap((kind) => [...this.of(kind), ...(defaults[kind] ?? [])]);
    this.lines = [];
    for (const line of lines) {
      const count = Math.min(line.count, this.room(line));
      if (count > 0) this.lines.push({ ...line, count });
    }
  }

  // The subjects of the orders that this page showed as standing, or mailed, and that he has since removed.
  removed() {
    const kept = this.all().map(subjectCode);
    const shown = new Set([...this.link.standing.map(subjectCode), ...(this.mailed ?? [])]);
    return [...shown].filter((subject) => !kept.includes(subject));
  }

  markMailed() {
    this.mailed = [...new Set([...(this.mailed ?? []), ...this.lines.map(subjectCode)])];
    this.saidReady ||= this.ready;
  }
}
