// The draft as order text, and its way to the mail client.

function orderText({ kind, origin, target, count }) {
  if (kind === "placements") return `${landName(target)}, ${count}`;
  return `${kind === "moves" ? `${say("orders.move")} ` : ""}${landName(origin)} > ${landName(target)} ${count}`;
}

function letterLines(draft, ready) {
  const orders = draft.lines.map(orderText);
  // Last, since the reader would try the names that follow it as its cards.
  if (draft.trading) orders.push(say("orders.trade"));
  return [...(orders.length ? orders : [say("orders.pass")]), ...(ready ? [say("orders.ready")] : [])];
}

function mailto({ address, subject }, lines) {
  const mailbox = address.split("@").map(encodeURIComponent).join("@");
  // The blank line keeps the client's signature off the last order.
  return `mailto:${mailbox}?subject=${encodeURIComponent(subject)}&body=${encodeURIComponent([...lines, "", ""].join("\r\n"))}`;
}

function showLetter(draft) {
  const lines = letterLines(draft, byId("ready").checked);
  fill(byId("letter"), lines.join("\n"));
  byId("send").href = mailto(draft.link, lines);
  fill(byId("unplaced"), say("letter.unplaced", { n: draft.unplaced() })).hidden = !draft.unplaced();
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
