// The pieces that a step's story is made of. An event carries the names that the seats had then.

const who = (event, seat = event.seat) => player(seat, event.names[seat]);
const everyone = (event, some) => listed(some.map((seat) => who(event, seat)));
const card = (...children) => html("div", { class: "card" }, children);
const deed = (event, key, values, seat) => html("p", {}, who(event, seat), " ", phrase(key, values));
const detail = (...children) => html("p", { class: "lines" }, children);
