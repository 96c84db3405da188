// The fragment that moderator/reports/archive/links.py writes. Anyone can write one, so it is not trusted.
// The page adds the draft to it, and keeps nothing anywhere else.
/* global board, seats, latest, isOut, phrases, readCodes, orderCode */
/* exported rescueFragment, setFragment, readLink, linkFragment, linkTrouble */

const STAGES = ["placement", "attack", "decision"];
const OWN_FIELDS = ["d", "g", "k", "h"]; // The draft and its READY; the subjects and the READY it has mailed.

// A mail filter may have escaped the "#", or all from there on, and so made it part of the query.
function rescueFragment() {
  const [, query, rest] = location.search.match(/^(.*?)%23(.*)$/) ?? [];
  if (!rest || location.hash) return;
  const fragment = rest.includes("=")
    ? rest
    : new URLSearchParams(`x=${rest.replaceAll("+", "%2B")}`).get("x");
  history.replaceState(null, "", `${location.pathname}${query}#${fragment}`);
}

let retry;

function setFragment(fragment, isNewEntry) {
  clearTimeout(retry);
  if (location.hash.slice(1) === fragment) return;
  try {
    history[isNewEntry ? "pushState" : "replaceState"](null, "", `#${fragment}`);
  } catch {
    // Safari allows only so many changes in a few seconds.
    retry = setTimeout(setFragment, 500, fragment, isNewEntry);
  }
}

// Null if the fragment is not a whole link to this game.
function readLink(fragment) {
  const fields = new URLSearchParams(fragment);
  const text = (key) => fields.get(key) ?? "";
  const count = (digits) => (/^\d{0,9}$/.test(digits) ? Number(digits) : NaN);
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
    // A link of the first release names no cards, no orders and no time.
    sets: readCodes(text("c") || (fields.has("t") ? "t" : "")),
    standing: readCodes(text("o")),
    written: count(text("w")) * 60000,
    saidReady: (fields.get("h") ?? text("y")) === "1",
    mayHurry: text("n") !== "1" && text("p") !== "decision",
    address: text("m"),
    subject: text("j").replace(/\p{Cc}/gu, " "),
    language: text("l"),
    draft: fields.has("d") ? readCodes(text("d")) : null,
    mailed: fields.has("k") ? (text("k").match(/t|[pamcv]\d[\d-]*/g) ?? []) : null,
    ready: (fields.get("g") ?? text("y")) === "1",
  };
  for (const key of OWN_FIELDS) fields.delete(key);
  const isWhole =
    seats.includes(link.seat) &&
    link.round > 0 &&
    STAGES.includes(link.phase) &&
    !isNaN(link.free + link.trade + link.written) &&
    bonuses.every(([key, n]) => Object.keys(board.continents).includes(key) && !isNaN(n)) &&
    link.sets?.every((line) => line.cards) &&
    link.standing &&
    /^[^\s\p{C}@,;:<>"]+@[\p{L}\d.-]+$/u.test(link.address) &&
    Object.keys(phrases).includes(link.language);
  return isWhole ? { ...link, original: String(fields) } : null;
}

function linkFragment(draft) {
  const own = { d: draft.all().map(orderCode).join("_"), g: Number(draft.ready) };
  if (draft.mailed) Object.assign(own, { k: draft.mailed.join("_"), h: Number(draft.saidReady) });
  return `${new URLSearchParams(own)}&${draft.link.original}`;
}

// Why no orders can be given with this link, as a key of [link] in page.toml; null if they can.
function linkTrouble(link) {
  if (!link) return "broken";
  if (latest.kind === "end") return "finished";
  if (isOut(latest, link.seat)) return "out";
  if (link.round !== latest.round) return link.round < latest.round ? "stale" : "early";
  if (link.phase === "decision")
    return latest.questions.some((one) => one.chooser === link.seat) ? null : "decided";
  if (link.phase !== latest.kind) return link.phase === "placement" ? "stale" : "early";
  return latest.questions.length ? "stale" : null;
}
