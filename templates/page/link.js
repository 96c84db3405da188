// Reads the fragment that moderator/reports/archive/touch.py writes. Anyone can write one, so nothing in it is trusted.

const STAGES = ["placement", "attack", "decision"];

// Null if the fragment is not a whole link to this game.
function readLink(fragment) {
  const fields = new URLSearchParams(fragment.slice(1));
  const text = (key) => fields.get(key) ?? "";
  const count = (digits) => (/^\d{0,6}$/.test(digits) ? Number(digits) : NaN);
  const bonuses = text("b")
    .split(",")
    .filter(Boolean)
    .map((pair) => pair.split(":"))
    .map(([key, n]) => [key, count(n)]);
  const link = {
    seat: text("s"),
    round: count(text("r")),
    phase: text("p"),
    free: count(text("f")),
    bonuses: Object.fromEntries(bonuses),
    trade: count(text("t")),
    forced: text("x") === "1",
    address: text("m"),
    subject: text("j").replace(/\p{Cc}/gu, " "),
    language: text("l"),
  };
  const isWhole =
    seats.includes(link.seat) &&
    link.round > 0 &&
    STAGES.includes(link.phase) &&
    !isNaN(link.free + link.trade) &&
    bonuses.every(([key, n]) => Object.keys(board.continents).includes(key) && !isNaN(n)) &&
    /^[^\s\p{C}@,;:<>"]+@[\p{L}\d.-]+$/u.test(link.address) &&
    Object.keys(phrases).includes(link.language);
  return isWhole ? link : null;
}

// Why no orders can be given with this link, as a key of [link] in page.toml; null if they can.
function linkTrouble(link) {
  if (!link) return "broken";
  if (latest.kind === "end") return "finished";
  if (isOut(latest, link.seat)) return "out";
  if (link.round !== latest.round) return link.round < latest.round ? "stale" : "early";
  if (link.phase === "decision") return "decision";
  if (link.phase !== latest.kind) return link.phase === "placement" ? "stale" : "early";
  return latest.choosers.length ? "decision" : null;
}
