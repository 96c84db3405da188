// What happened around the board: public messages and notices.

function remark(event) {
  if (event.type === "said") {
    const time = html("span", { class: "quiet" }, moment(event.at));
    return html(
      "div",
      { class: "card said" },
      html("p", {}, who(event), " ", time),
      html("q", {}, event.text),
    );
  }
  const isReplacement = event.matter === "replaced";
  const sentences = phrases[language].notice;
  // A vote's choice, or an extension's cause, has a sentence of its own.
  const special = `${event.matter}_${isReplacement ? (event.detail ? "" : "unnamed") : event.detail}`;
  const name = Object.hasOwn(sentences, special) ? special : event.matter;
  const key = `notice.${name}`;
  const isOfSeat = sentences[name].includes("{player}");
  const notes = [
    event.seat && !isOfSeat && event.names[event.seat],
    !isReplacement && name !== special && event.detail,
    event.until && say("notice.until", { time: moment(event.until) }),
    event.by !== "player" && say(`by.${event.by}`),
    moment(event.at),
  ];
  return html(
    "div",
    { class: "notice" },
    html("p", {}, phrase(key, { player: event.seat ? who(event) : "", detail: html("b", {}, event.detail) })),
    html("p", { class: "quiet" }, notes.filter(Boolean).join(" · ")),
  );
}
