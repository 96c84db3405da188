// Orders as the codes of moderator/editions/codes.py.
/* global lands, colours */
/* exported readCodes, orderCode, subjectCode */

// A kind's letter, the fields that make its subject, and the others.
const FORMS = {
  placements: ["p", ["target"], ["count"]],
  attacks: ["a", ["origin", "target"], ["count"]],
  moves: ["m", ["origin", "target"], ["count"]],
  cuts: ["c", ["seat", "target"], ["count"]],
  targets: ["v", ["target"], ["seat"]],
  trades: ["t", [], []],
};
const CARDS = [...lands, "joker"];
const LISTS = { origin: lands, target: lands, seat: colours };

function codeOf(line, fields) {
  const given = fields.filter((field) => line[field] !== undefined);
  return (
    FORMS[line.kind][0] + given.map((field) => LISTS[field]?.indexOf(line[field]) ?? line[field]).join("-")
  );
}

const subjectCode = (line) => codeOf(line, FORMS[line.kind][1]);

function orderCode(line) {
  if (line.cards) return `t${line.cards.map((card) => CARDS.indexOf(card)).join("-")}`;
  return codeOf(line, FORMS[line.kind].slice(1).flat());
}

// Null if it is no order on this board. A trade or a target has the count 1.
function readCode(code) {
  const kind = Object.keys(FORMS).find((one) => FORMS[one][0] === code[0]);
  if (!kind || !/^.(\d{1,6}(-\d{1,6})*(-all)?)?$/.test(code)) return null;
  const numbers = (code.match(/\d+|all/g) ?? []).map((n) => (n === "all" ? Infinity : Number(n)));
  if (kind === "trades") return { kind, count: 1, cards: numbers.map((n) => CARDS[n]) };
  const fields = FORMS[kind]
    .slice(1)
    .flat()
    .slice(0, kind === "targets" && numbers.length < 2 ? 1 : undefined);
  const values = fields.map((field, place) => [
    field,
    LISTS[field] ? LISTS[field][numbers[place]] : numbers[place],
  ]);
  return { kind, count: 1, ...Object.fromEntries(values) };
}

// Null unless every code is an order on this board.
function readCodes(text) {
  const lines = text.split("_").filter(Boolean).map(readCode);
  return lines.every((line) => line && !Object.values(line).flat().includes(undefined)) ? lines : null;
}
