// The draft as order text, and its way to the mail client.
/* global byId, fill, say, language, landName, latest */
/* exported orderText, showLetter, copyLetter */

const CODES_A_LINE = 6; // A mail client would fold a longer line.

// `question` tells how to write a player so that the reader knows him.
function orderText({ kind, origin, target, seat, cards, count }, question) {
  const name = seat && (question?.written[language][seat] ?? latest.names[seat]);
  const armies = count === Infinity ? say("orders.all") : count;
  const cardName = (card) => (card === "joker" ? say("orders.joker") : landName(card));
  const words = {
    placements: () => [`${landName(target)},`, armies],
    attacks: () => [landName(origin), ">", landName(target), armies],
    moves: () => [say("orders.move"), ...words.attacks()],
    trades: () => [say("orders.trade"), cards.map(cardName).join(", ")],
    cuts: () => [say("orders.cut"), name, landName(target), armies],
    targets: () => [say("orders.target"), landName(target), name],
  };
  return words[kind]().filter(Boolean).join(" ");
}

// The whole of what should stand. Its first line tells the moderator to leave alone what the page never showed.
function letterLines(draft) {
  const removed = draft.removed();
  const heads = Array.from({ length: Math.ceil(removed.length / CODES_A_LINE) }, (_, n) =>
    say("orders.map_without", { codes: removed.slice(n * CODES_A_LINE, (n + 1) * CODES_A_LINE).join(" ") }),
  );
  const questionOf = (line) =>
    draft.questions.find((one) => (one.land ? one.land === line.target : one.seat === line.seat));
  // The trade goes last, since without cards the reader would try the names that follow it.
  const lines = [...draft.lines.filter((line) => !line.cards), ...draft.of("trades")];
  const orders = lines.map((line) => orderText(line, questionOf(line)));
  const pace = draft.link.mayHurry && (draft.ready ? "ready" : draft.saidReady && "wait");
  return [
    ...(heads.length ? heads : [say("orders.map")]),
    ...(orders.length ? orders : [say("orders.pass")]),
    ...(pace ? [say(`orders.${pace}`)] : []),
  ];
}

function mailto({ address, subject }, lines) {
  const mailbox = address.split("@").map(encodeURIComponent).join("@");
  // The blank line keeps the client's signature off the last order.
  const body = [...lines, "", ""].join("\r\n");
  return `mailto:${mailbox}?subject=${encodeURIComponent(subject)}&body=${encodeURIComponent(body)}`;
}

function showLetter(draft) {
  const lines = letterLines(draft);
  fill(byId("letter"), lines.join("\n"));
  byId("send").href = mailto(draft.link, lines);
  fill(byId("letter-note"), say("letter.note", { address: draft.link.address }));
  fill(byId("copied"));
}

async function copyLetter() {
  try {
    await navigator.clipboard.writeText(byId("letter").textContent);
    fill(byId("copied"), say("letter.copied"));
  } catch {
    // A page served over plain HTTP has no clipboard.
    getSelection().selectAllChildren(byId("letter"));
    fill(byId("copied"), say("letter.select"));
  }
}
