// Solve. The form is the puzzle, and all else is asked anew whenever that changes.

import { addressOf, complain, remember } from "./address.js";
import { button, byId, copy, debounced, el, fill, onClick, onSubmit, range, showError } from "./dom.js";
import { dealing, describe, extrasOf, games, inAddress, puzzleIn, RulesField, words } from "./games.js";
import { sentence, t } from "./language.js";
import { equation, spoken, step } from "./notation.js";
import { Query } from "./query.js";
import { renderReach, showReach } from "./reach.js";

const form = byId("solve-form");
const choice = new RulesField(form);
const fields = form.elements;
const best = new Query(renderBest);
const all = new Query(renderAll);
const deal = new Query(renderDeal);
const whileTyping = "1500ms"; // the search time, until the user asks for more
const pageLength = 60;
const solveSoon = debounced(solve);
// Changing the address costs the browser more than the answer does, so the answer goes first.
const rememberSoon = debounced(rememberPuzzle, 40);

const targets = {}; // the last one of each game
let hurried; // whether the search had only the time while typing
let listLength = 0; // how many of all the solutions are on show

const puzzle = () => ({ ...choice.rules, target: fields.target.value.trim(), tiles: words(fields.tiles.value) });

export function show(query) {
  const shared = puzzleIn(query);
  if (shared) {
    choice.rules = shared;
    choice.pool = query.get("pool");
    enter(shared.target, shared.tiles);
  } else if (query.size > 0) {
    complain(t("This link is cut short or damaged."));
    enter(query.get("target") ?? "", words(query.get("tiles") ?? ""), { ask: false });
  } else if (hurried === undefined) {
    enter(games.countdown.example.target, words(games.countdown.example.tiles));
  } else {
    solve();
  }
}

function rememberPuzzle(options) {
  rememberSoon.cancel();
  remember("solve", { ...inAddress(puzzle()), pool: choice.pool }, options);
}

function enter(target, tiles, options) {
  fields.target.value = target;
  fields.tiles.value = tiles.join(" ");
  solve(options);
}

// changeGame keeps tiles that the user gave, and gives an example in place of an example.
function changeGame() {
  const { game, target, tiles } = puzzle();
  const { example, target: fixed } = games[game];
  const isExample = Object.values(games).some((other) => other.example.tiles === fields.tiles.value);
  enter(targets[game] ?? fixed ?? (isExample ? example.target : target), isExample ? words(example.tiles) : tiles);
}

function solve({ fresh, longer, ask = true } = {}) {
  const asked = puzzle();
  solveSoon.cancel();
  for (const query of [best, all, deal]) query.clear();
  targets[asked.game] = asked.target;
  hurried = !longer;
  listLength = 0;
  if (!ask) rememberSoon.cancel();
  else if (fresh) rememberPuzzle({ fresh });
  else rememberSoon();
  showReach(ask ? asked : { ...asked, tiles: [] }, choice.pool, (target) => {
    enter(target, asked.tiles);
    byId("solve-best").focus();
  });
  if (ask && asked.tiles.length > 0 && asked.target !== "") best.ask("solve", { ...asked, timeout: hurried ? whileTyping : undefined });
  else renderBest();
  renderAll();
  renderDeal();
}

export function render() {
  for (const part of [renderBest, renderAll, renderDeal, renderReach]) part();
}

function renderPuzzle() {
  const asked = puzzle();
  const [hand, palette] = [byId("solve-hand"), byId("solve-palette")];
  const remove = (place) => {
    enter(fields.target.value, asked.tiles.toSpliced(place, 1));
    renderBest();
    (hand.children[place] ?? hand.lastChild ?? palette.firstChild).focus({ preventScroll: true });
  };
  fill(hand, asked.tiles.map((tile, place) => button(".tile", tile, () => remove(place), { "aria-label": t("Remove %s", tile), title: t("Remove %s", tile) })));
  byId("solve-rules").textContent = describe(asked);
  if (palette.dataset.game === asked.game) return; // a key keeps its focus
  palette.dataset.game = asked.game;
  fill(palette, paletteOf(games[asked.game]).map((tile) => button("", tile, () => enter(fields.target.value, [...puzzle().tiles, tile]))));
}

// Fours deals only one tile, but is played with any digits.
const paletteOf = ({ tiles }) => (tiles.length > 1 ? tiles : range(0, 9));

// The tiles change with the answer, so that neither is ever seen beside the other's last.
function renderBest() {
  renderPuzzle();
  const { answer, refusal } = best;
  const asked = puzzle();
  const invitation = asked.tiles.length === 0 ? t("Tap or type some tiles.") : asked.target === "" ? t("Now give a target.") : t("No answer yet.");
  showError(form, refusal);
  fill(byId("solve-best"), answer ? [outcome(answer), answer.notes?.map((note) => el("p.notes", sentence(note)))] : best.status() ?? el("p.help", invitation));
  byId("solve-longer").hidden = !answer || answer.proven || !hurried;
  byId("solve-list").hidden = !answer?.proven || answer.solutions.length === 0 || !canList(asked);
  byId("solve-play").hidden = byId("solve-link").hidden = !answer;
  if (answer) byId("solve-play").href = addressOf("play", { ...inAddress(asked), target: answer.target, tiles: answer.tiles, clock: "false" });
}

// canList keeps to the service's limits on a list of all solutions.
const canList = (asked) => asked.tiles.length <= games[asked.game][extrasOf(asked).length > 0 ? "max_listed_with_extras" : "max_listed"];

// A distance may be past 2^53, where a number in JSON is rounded. The target and the value never are.
function distanceOf({ target, distance, solutions: [{ value }] }) {
  if (Number.isSafeInteger(distance)) return distance;
  return value > target ? BigInt(value) - BigInt(target) : BigInt(target) - BigInt(value);
}

function outcome(answer) {
  const { target, tiles, distance, proven, solutions: [solution] } = answer;
  if (!solution) return el("p.help", proven ? t("These tiles make no answer under these rules.") : t("Nothing was found in time."));
  const nearness = distance === 0 ? t("Exact") : t("%d away from %s", distanceOf(answer), spoken(target));
  const standing = !proven ? t("the best so far") : distance > 0 ? t("nothing is nearer") : t("%[2]d of %[1]d tiles", tiles.length, solution.tiles_used);
  return [
    el(distance === 0 ? "p.badge.good" : "p.badge.near", `${nearness} · ${standing}`),
    el("p.equation", equation(solution)),
    el("ol.steps", { "aria-label": t("Steps") }, solution.steps.map(step)),
  ];
}

function renderAll() {
  const { answer } = all;
  const solutions = answer?.solutions ?? [];
  byId("solve-all").hidden = listLength === 0;
  byId("solve-list").ariaExpanded = listLength > 0;
  byId("solve-more").hidden = solutions.length <= listLength;
  fill(byId("solve-all-title"), answer ? el("h2", listTitle(answer)) : all.trouble());
  fill(byId("solve-solutions"), solutions.slice(0, listLength).map((solution) => el("li", { tabindex: -1 }, equation(solution))));
}

function listTitle(answer) {
  const count = answer.solutions.length;
  if (count === 0) return t("Nothing was found in time.");
  const title = answer.distance === 0 ? t("%d distinct solutions, best first", count) : t("No exact solution; %d ways to come within %d", count, distanceOf(answer));
  return answer.proven ? title : `${title} · ${t("found before time ran out")}`;
}

function renderDeal() {
  fill(byId("solve-dealing"), deal.trouble());
}

function toggleList() {
  listLength = listLength > 0 ? 0 : pageLength;
  if (listLength > 0) all.ask("solve", { ...puzzle(), all: true }, () => requestAnimationFrame(() => byId("solve-all").scrollIntoView({ block: "nearest" })));
  else all.clear();
  renderAll();
}

form.addEventListener("input", ({ target }) => {
  complain();
  deal.clear();
  if (target.name === "target") targets[fields.game.value] = target.value;
  if (target.name === "game") changeGame();
  else solveSoon();
});
form.addEventListener("keydown", ({ key, target }) => key === "Enter" && target.matches(".figures") && form.requestSubmit());
onSubmit(form, () => {
  solve();
  byId("solve-best").scrollIntoView({ block: "nearest" });
});
onClick("solve-clear", () => enter(fields.target.value, []));
onClick("solve-deal", () => {
  rememberPuzzle(); // for Back
  deal.ask("generate", { ...choice.rules, ...dealing(choice.rules, choice.pool) }, ({ target, nums }) => enter(target, nums, { fresh: true }));
});
onClick("solve-longer", () => {
  byId("solve-best").focus(); // the button is about to go
  solve({ longer: true });
});
onClick("solve-list", toggleList);
onClick("solve-link", () => {
  rememberPuzzle();
  copy(location.href);
});
onClick("solve-more", () => {
  listLength += pageLength;
  renderAll();
  byId("solve-solutions").children[listLength - pageLength].focus();
});
