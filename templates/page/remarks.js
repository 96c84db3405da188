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
  const key = isReplacement && !event.detail ? "notice.replaced_unnamed" : `notice.${event.matter}`;
  const isOfSeat = phrases[language].notice[event.matter].includes("{player}");
  const notes = [
    event.seat && !isOfSeat && event.names[event.seat],
    !isReplacement && event.detail,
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
