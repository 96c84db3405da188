// Builds elements. A string always becomes text, never markup.
"use strict";

const byId = (id) => document.getElementById(id);
const sum = (numbers) => numbers.reduce((total, n) => total + n, 0);
const clamp = (n, least, most) => Math.max(least, Math.min(most, n));

// Children may be nested lists, and those that are null or false are left out.
function fill(element, ...children) {
  element.replaceChildren(...children.flat(Infinity).filter((child) => child != null && child !== false));
  return element;
}

function furnish(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    if (typeof value === "function") element[name] = value;
    else if (value != null && value !== false) element.setAttribute(name, value);
  }
  return children.length ? fill(element, children) : element;
}

const html = (tag, attributes = {}, ...children) =>
  furnish(document.createElement(tag), attributes, children);
const svg = (tag, attributes = {}, ...children) =>
  furnish(document.createElementNS(byId("map").namespaceURI, tag), attributes, children);

const linePath = (points) =>
  `M${points.map(([x, y]) => `${Math.round(x * 10) / 10},${Math.round(y * 10) / 10}`).join("L")}`;
const areaPath = (polygons) => polygons.map((polygon) => `${linePath(polygon)}Z`).join("");
