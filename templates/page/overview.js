// A draft at a glance: on the map, in the bar, and in a note above the panel.
/* global html, sum, say, number, moment, board, lands, nameOf */
/* exported draftScene, tally, caveats */

const FRESH = 15 * 60000; // For so long, a link is unlikely to have been overtaken by another mail of his.

function draftScene({ draft, kind, origin }) {
  const { position, questions } = draft;
  if (kind === "targets") return { ...position, outlined: questions.map(({ land }) => land) };
  if (kind === "cuts") {
    const left = questions.flatMap(({ seat, wanted }) =>
      Object.entries(wanted).map(([target, n]) => [target, n - draft.count({ kind, seat, target })]),
    );
    return { ...position, placed: Object.fromEntries(left), lit: left.map(([land]) => land) };
  }
  const gains = draft.held.filter((land) => draft.gain(land)).map((land) => [land, draft.gain(land)]);
  const after = (land) => (draft.held.includes(land) ? draft.spare(land) + 1 : position.armies[land]);
  const outcome = (line) => (line.kind === "attacks" ? "planned" : "moved");
  return {
    ...position,
    armies: Object.fromEntries(lands.map((land) => [land, after(land)])),
    placed: kind === "placements" ? Object.fromEntries(gains) : {},
    arrows: draft.lines
      .filter((line) => line.origin)
      .map((line) => ({ ...line, seat: draft.link.seat, outcome: outcome(line) })),
    lit: origin ? [origin, ...draft.targets(kind, origin)] : draft.held,
    outlined: origin ? [origin] : [],
  };
}

// What is left to do, and what is done: always in sight, beside the button that sends it.
function tally({ draft, kinds }) {
  const left = kinds.includes("cuts")
    ? sum(draft.questions.map((one) => draft.uncut(one)))
    : draft.unplaced();
  const count = (kind) => `${say(`tally.${kind}`)} ${number(draft.of(kind).length)}`;
  const first =
    kinds[0] === "attacks" ? count("attacks") : say(`tally.${kinds[0]}${left ? "" : "_done"}`, { n: left });
  const bonuses = Object.entries(draft.purse().bonuses).filter(([, n]) => n > 0);
  const bound = bonuses.map(([key, n]) => say("tally.bonus", { n, name: nameOf(board.continents[key]) }));
  const given = kinds.slice(1).filter((kind) => draft.of(kind).length);
  const others = (bound.length ? bound : given.map(count)).join(" · ");
  return [html("b", { class: left > 0 && "left" }, first), " ", html("small", {}, others)];
}

// How far he can trust what the page shows.
function caveats({ link, mailed, wasMended }) {
  const age = link.written ? say("link.old", { time: moment(link.written) }) : say("link.undated");
  const notes = [
    mailed ? say("letter.handed") : Date.now() - link.written > FRESH && age,
    wasMended && say("link.mended"),
  ];
  return notes.filter(Boolean).join(" ");
}
