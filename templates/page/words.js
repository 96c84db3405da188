// Phrases from each language's page.toml, and the edition's names and nouns.

const phrases = JSON.parse(embedded("phrases"));
let language = document.documentElement.dataset.language;

const locale = () => phrases[language].locale;
const number = (n) => n.toLocaleString(locale());
const noun = (key) => phrases[language].nouns[key];
const NOUNS = { territories: "territory", armies: "army" };

// A phrase as a list of pieces, so that a value may be an element.
function phrase(key, values = {}) {
  const [section, name] = key.split(".");
  return phrases[language][section][name].split(/\{(.+?)\}/).map((piece, index) => {
    if (index % 2 === 0) return piece;
    const [field, counted] = piece.split(":");
    const value = values[field];
    if (counted) return `${number(value)} ${noun(counted)[value === 1 ? "one" : "many"]}`;
    return typeof value === "number" ? number(value) : (value ?? noun(NOUNS[field]).many);
  });
}

const say = (key, values) => phrase(key, values).join("");

const nameOf = (thing) => (language === "en" && thing.english) || thing.name;
const landName = (land) => nameOf(board.territories[land]);

// Never rounded to a certainty, since no fight is one.
function percent(chance) {
  const rounded = Math.round(chance * 100);
  return rounded < 1 ? "<1%" : rounded > 99 ? ">99%" : `${rounded}%`;
}

function moment(time) {
  const date = new Date(time);
  return isNaN(date) ? time : date.toLocaleString(locale(), { dateStyle: "short", timeStyle: "short" });
}

// Gives their words to the elements that name a phrase.
function translate(part) {
  for (const element of part.querySelectorAll("[data-say]")) fill(element, say(element.dataset.say));
  for (const element of part.querySelectorAll("[data-label]")) {
    element.setAttribute("aria-label", say(element.dataset.label));
    if (element.matches("button")) element.title = say(element.dataset.label);
  }
}
