// The games, and the part of a form that chooses one. Their rules come from game-table.js, which the server and the
// site's builder write from the service's own table. Only their words and looks are here.

import { byId, el, fill } from "./dom.js";
import table from "./game-table.js";
import { listed, phrase, t, together } from "./language.js";

// How each operator beyond + − × ÷ looks.
export const samples = { power: "2³", root: "√4", factorial: "4!", concat: "44", decimal: ".4", recurring: ".4\u0305" };

// The games that the page offers, in the order of its forms.
const offered = [
  { name: "countdown", title: phrase("Countdown"), example: { target: "952", tiles: "100 75 50 25 6 3" } },
  { name: "24", title: phrase("24 game"), example: { target: "24", tiles: "3 3 8 8" } },
  { name: "krypto", title: phrase("Krypto"), example: { target: "17", tiles: "2 5 8 13 21" } },
  { name: "fours", title: phrase("Fours"), example: { target: "19", tiles: "4 4 4 4" } },
  { name: "train", title: phrase("Train"), example: { target: "10", tiles: "6 4 3 2" } },
];

// A game has its looks, the keys of service.GameFacts, and a target if that is always the same.
export const games = Object.fromEntries(offered.map((looks) => {
  const facts = table.games[looks.name];
  const [first, last] = facts.targets;
  return [looks.name, { ...looks, ...facts, target: first === last ? String(first) : undefined }];
}));

const { extras, pools } = table;

// Rules are {game, with, in_order, ops}, as the service takes them. What the game itself says is left undefined.

export const extrasOf = (rules) => rules.with?.split(",").filter((name) => name !== "none") ?? games[rules.game].with;
export const inOrder = (rules) => rules.in_order ?? games[rules.game].in_order;
// The forms never take away + or −, so negation is always as the game says.
export const negates = (rules) => games[rules.game].negate;

// listIn reads a list in an address. What is typed into a form is read by the service.
export const listIn = (text) => text.split(/[, ]/).filter(Boolean);

function rulesFrom(game, chosen, ordered, addsOnly) {
  const wanted = extras.filter((name) => chosen.includes(name) || chosen.includes("all"));
  return {
    game,
    with: String(wanted) === String(games[game].with) ? undefined : String(wanted) || "none",
    in_order: ordered === games[game].in_order ? undefined : ordered,
    ops: addsOnly ? "+-" : undefined,
  };
}

// rulesIn reads an address. It returns undefined if the page has no such rules.
export function rulesIn(query) {
  const game = (query.get("game") ?? "countdown").toLowerCase();
  if (!Object.hasOwn(games, game)) return undefined;
  const chosen = query.has("with") ? listIn(query.get("with").toLowerCase()) : games[game].with;
  const ordered = query.get("in_order") ?? String(games[game].in_order);
  const known = chosen.every((name) => /^(all|none)$/.test(name) || extras.includes(name)) && /^(true|false)$/.test(ordered) && /^([+ ]-)?$/.test(query.get("ops") ?? "");
  return known ? rulesFrom(game, chosen, ordered === "true", Boolean(query.get("ops"))) : undefined;
}

// puzzleIn reads an address. It returns undefined if a part is missing.
export function puzzleIn(query) {
  const rules = rulesIn(query);
  const target = query.get("target") ?? games[rules?.game]?.target;
  const tiles = query.get("tiles");
  return rules && target !== undefined && tiles !== null && !tiles.endsWith(",") ? { ...rules, target, tiles: listIn(tiles) } : undefined;
}

// inAddress spells out in_order, since an address leaves out what is false.
export const inAddress = (rules) => ({ ...rules, in_order: rules.in_order?.toString() });

// dealing gives the keys that make generate deal from a pool. A game that has one target keeps it.
export function dealing({ game }, pool) {
  const keys = Object.hasOwn(pools, pool) ? pools[pool] : {};
  return games[game].target ? { pool: keys.pool } : keys;
}

export const signsOf = (rules) => (rules.ops ? ["+", "−"] : ["+", "−", "×", "÷"]);

// describe words the rules.
export function describe(rules) {
  const { use_all, values } = games[rules.game];
  const more = extrasOf(rules).map((name) => samples[name]);
  return together(
    use_all ? t("Use every tile exactly once.") : t("Use any of the tiles, each at most once."),
    values === "positive" && t("Every step must give a whole number above 0."),
    values === "natural" && t("No fractions and no negative numbers."),
    values === "rational" && t("Fractions and negative numbers are allowed."),
    values === "rational" && (negates(rules) ? t("A minus sign may stand before a number, as in −2 + 6.") : t("A minus sign only subtracts: −2 + 6 is not allowed.")),
    inOrder(rules) && t("Keep the tiles in their order."),
    rules.ops && t("No multiplying or dividing."),
    more.length > 0 && t("You may also write the likes of %s.", listed(more)));
}

// RulesField is the part of a form that chooses the rules, and the pool to deal from.
export class RulesField {
  #form;

  constructor(form) {
    this.#form = form;
    for (const part of ["games", "variants"]) form.querySelector(`[data-insert=${part}]`).replaceWith(byId(part).content.cloneNode(true));
    const choice = (type, name, value, text) => el("label", el("input", { type, name, value }), el("span", text));
    fill(form.querySelector(".games"), offered.map(({ name, title }) => choice("radio", "game", name, title)));
    this.rules = { game: "countdown" };
    // This runs before the view's own listener, which so finds the new game's rules. "No × or ÷" is about the pupils
    // and not the game, so it stays.
    form.addEventListener("input", ({ target }) => target.name === "game" && (this.rules = { game: target.value, ops: this.rules.ops }));
  }

  get rules() {
    const data = new FormData(this.#form);
    return rulesFrom(data.get("game"), data.getAll("with"), data.has("in_order"), data.has("ops"));
  }

  set rules(rules) {
    const fields = this.#form.elements;
    fields.game.value = rules.game;
    for (const box of fields.with) box.checked = extrasOf(rules).includes(box.value);
    fields.in_order.checked = inOrder(rules);
    fields.ops.checked = Boolean(rules.ops);
  }

  get pool() {
    return this.#form.elements.pool.value || undefined;
  }

  set pool(pool) {
    this.#form.elements.pool.value = Object.hasOwn(pools, pool) ? pool : "";
  }
}
