// How the service's expressions and steps are shown.

import { el } from "./dom.js";

const raised = (digits) => digits.replace(/./g, (digit) => "⁰¹²³⁴⁵⁶⁷⁸⁹"[digit] ?? "⁻");

// spoken uses the signs that people write. The stroke of a fraction has no spaces round it, and stays.
export const spoken = (ascii) => roots(String(ascii))
  .replace(/ \^ (?:(-?\d+)|\((-\d+)\))(?![\d!.]| \^)/g, (_, bare, bracketed) => raised(bare ?? bracketed)).replaceAll(" ^ ", "^")
  .replaceAll("*", "×").replaceAll(" / ", " ÷ ").replaceAll("-", "−").replaceAll("~", "\u0305");

// roots turns sqrt(4) into √4, from the innermost out. Before ! or ^ a root is put in brackets: √4! is the root of 24.
function roots(text) {
  const at = text.lastIndexOf("sqrt(");
  if (at < 0) return text;
  let end = at + "sqrt(".length;
  for (let depth = 1; depth > 0 && end < text.length; end++) depth += { "(": 1, ")": -1 }[text[end]] ?? 0;
  const [inner, rest] = [text.slice(at + "sqrt(".length, end - 1), text.slice(end)];
  const root = /^√*[\d.~]+$/.test(inner) ? `√${inner}` : `√(${inner})`;
  return roots(text.slice(0, at) + (/^(!| \^)/.test(rest) ? `(${root})` : root) + rest);
}

export const equation = ({ value, expression }) => [el("b", spoken(value)), ` = ${spoken(expression)}`];

// step sets "75 * 6 = 450" in five cells, so that a list of them lines up. "4! = 24" has three, and "44 = 44" only its result.
export function step(text) {
  const [sum, result] = spoken(text).split(" = ");
  if (sum === result) return el("li", el("b.alone", result));
  const parts = sum.split(" ");
  const cells = parts.length === 3 ? parts.map((part, i) => el(i === 1 ? "span.sign" : "span", part)) : [el("span.wide", sum)];
  return el("li", [...cells, el("span.sign", "="), el("b", result)].map((cell) => [cell, " "]));
}
