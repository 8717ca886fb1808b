// A worksheet is wholly in its address: the settings and the number that dealt it, and then the puzzles themselves.
// An address with puzzles is never dealt again, so its key comes back even if a later release deals otherwise.

import { addressOf, complain, remember } from "./address.js";
import { byId, copy, debounced, el, fill, onClick, onSubmit, showError } from "./dom.js";
import { dealing, describe, extrasOf, games, inAddress, RulesField, rulesIn, samples, signsOf } from "./games.js";
import { phrase, t, together } from "./language.js";
import { equation } from "./notation.js";
import { Query } from "./query.js";

const form = byId("sheet-form");
const choice = new RulesField(form);
const fields = form.elements;
const deals = new Query(render);
const makeSoon = debounced(make);
const levels = { any: phrase("Any"), easy: phrase("Easy"), medium: phrase("Medium"), hard: phrase("Hard") };

let sheet; // {rules, difficulty, pool, seed, count}, once the form or the address has been read

// A sheet's number is its seed. It has only digits, which are easy to copy from paper.
const newSeed = () => String(100_000 + Math.floor(Math.random() * 900_000));

// Two puzzles in an address read 3,3,8,8-24.1,2,3,4-24.
const packed = (puzzles) => puzzles.map(({ nums, target }) => `${nums}-${target}`).join(".");
const isPacked = (text, count) => /^(\d+(,\d+)*-\d+(\.|$))+$/.test(text) && String(text.split(".").length) === count;
const unpacked = (text) => text.split(".").map((puzzle) => puzzle.split("-").reverse().join(","));

// The count comes last, so that a link which is cut short has none, or one that does not match its puzzles.
function state(puzzles) {
  const { rules, difficulty, pool, seed, count } = sheet;
  return { ...inAddress(rules), difficulty, pool, seed, puzzles: puzzles && packed(puzzles), count };
}

export function show(query) {
  const [rules, difficulty] = [rulesIn(query), query.get("difficulty") ?? "any"];
  const [seed, puzzles, count] = ["seed", "puzzles", "count"].map((key) => query.get(key));
  const whole = rules && Object.hasOwn(levels, difficulty) && (seed === null) === (count === null) && (puzzles === null || isPacked(puzzles, count));
  choice.rules = rules ?? { game: "countdown" };
  choice.pool = query.get("pool");
  fields.difficulty.value = Object.hasOwn(levels, difficulty) ? difficulty : "any";
  fields.seed.value = seed ?? newSeed();
  fields.count.value = count ?? "12";
  form.querySelector("details").open ||= ["with", "in_order", "ops", "pool"].some((key) => query.has(key));
  if (!whole) return complain(t("This link is cut short or damaged."));
  // The seed of an address is taken letter for letter, as it was when the sheet was printed.
  sheet = settings(fields.seed.value.trim(), fields.count.value.trim());
  if (puzzles) deals.ask("page/key", { ...rules, negate: false, puzzles: unpacked(puzzles) });
  else deal();
}

// A deal can take minutes, and would slow down whatever the user does next.
export function leave() {
  makeSoon.cancel();
  deals.clear();
}

const settings = (seed, count) => ({ rules: choice.rules, difficulty: fields.difficulty.value, pool: choice.pool, seed, count });

function make(options) {
  makeSoon.cancel();
  complain();
  deals.ask("page/read", { label: fields.seed.value, number: fields.count.value }, ({ label, number }) => {
    sheet = settings(label, number);
    deal(options);
  });
}

// Sheets and their keys never negate a number. Pupils may not know how, and a number must keep giving the same sheet.
function deal(options) {
  const { rules, difficulty, pool, seed, count } = sheet;
  remember("sheet", state(), options);
  if (seed === "") deals.refuse("seed", phrase("A worksheet needs a number."));
  else if (/^(0*|-\d+)$/.test(count)) deals.refuse("count", phrase("A worksheet needs 1 puzzle or more."));
  else deals.ask("generate", { ...rules, ...dealing(rules, pool), negate: false, difficulty, seed, count }, rememberPuzzles);
}

function rememberPuzzles() {
  sheet.count = String(deals.answers.length);
  remember("sheet", state(deals.answers));
}

export function render() {
  const { answers, error, refusal } = deals;
  const isTooFew = refusal?.code === "invalid" && !refusal.text; // the service ran out of distinct puzzles
  const isSlow = error?.code === "timeout" || deals.stopped;
  showError(form, isTooFew ? { ...refusal, hint: undefined } : refusal); // that hint is for the command
  fill(byId("sheet-status"), deals.status(), (isTooFew || isSlow || deals.busy) && advice(isTooFew));
  byId("sheet-puzzles").hidden = byId("sheet-key").hidden = byId("sheet-print").disabled = byId("sheet-link").disabled = !answers;
  if (!answers) return;
  const { rules } = sheet;
  fill(byId("sheet-puzzles"),
    el("div.heading", el("h2", title()), el("p.blank", t("Name"))),
    el("p", together(t("Make each target with %s.", signsOf(rules).join(" ")), describe(rules))),
    el("ol.puzzles", answers.map(({ nums, target }) =>
      el("li", el("p", nums.map((tile) => [el("span.square", tile), " "]), el("span.goal", t("make"), " ", el("b", target)))))));
  fill(byId("sheet-key"),
    el("h2", t("Key: %s", title())),
    el("p", t("One solution of each puzzle. There may be others.")),
    el("ol.solutions", answers.map(({ target, expression }) =>
      el("li", expression ? equation({ value: target, expression }) : t("%d is out of reach", target)))),
    el("p.source", new URL(addressOf("sheet", state(answers)), location).href));
}

// title names every setting that shaped the deal, so that sheets with one title have one key.
function title() {
  const { rules, difficulty, pool, seed } = sheet;
  return [
    t(games[rules.game].title),
    difficulty !== "any" && t(levels[difficulty]),
    dealing(rules, pool).pool?.replace("..", "–"),
    rules.ops && t("No × or ÷"),
    rules.with && (rules.with === "none" ? t("No further operators") : t("With %s", extrasOf(rules).map((name) => samples[name]).join(" "))),
    rules.in_order !== undefined && (rules.in_order ? t("Tiles in order") : t("Tiles in any order")),
    t("Sheet %s", seed),
  ].filter(Boolean).join(" · ");
}

// advice lists the changes to the form that would give more puzzles, or give them sooner.
function advice(isTooFew) {
  const { rules, pool } = choice;
  const changes = [
    t("Ask for fewer puzzles."),
    fields.difficulty.value !== "any" && t("Choose the difficulty “Any”."),
    rules.ops && t("Untick “No × or ÷”."),
    rules.in_order && t("Untick “Tiles in order”."),
    !isTooFew && extrasOf(rules).length > 0 && t("Allow fewer operators."),
    (isTooFew || pool) && t("Choose other tiles under “Deal from”."),
  ];
  return el(deals.busy ? "div.advice.later" : "div.advice",
    el("p", isTooFew ? t("These settings cannot fill the sheet. Try one of these:") : t("These settings are slow to deal. Try one of these:")),
    el("ul", changes.filter(Boolean).map((change) => el("li", change))));
}

form.addEventListener("input", makeSoon);
onSubmit(form, make);
form.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches("[inputmode]") && make());
onClick("sheet-another", () => {
  fields.seed.value = newSeed();
  make({ fresh: true });
});
onClick("sheet-link", () => copy(location.href));
onClick("sheet-print", () => print());
