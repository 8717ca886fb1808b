// Solve. The form is the puzzle, and all else is asked anew whenever that changes.

import { addressOf, complain, remember } from "./address.js";
import { button, byId, copy, debounced, el, fill, onClick, onSubmit, range, showError } from "./dom.js";
import { dealing, describe, extrasOf, games, inAddress, listIn, puzzleIn, RulesField } from "./games.js";
import { sentence, t } from "./language.js";
import { equation, spoken, step } from "./notation.js";
import { Query } from "./query.js";
import { renderReach, showReach } from "./reach.js";

const form = byId("solve-form");
const choice = new RulesField(form);
const fields = form.elements;
const best = new Query(renderBest); // reads the form, searches for a short time, and searches longer if asked
const all = new Query(renderAll);
const deal = new Query(renderDeal);
const whileTyping = "1500ms"; // the search time, until the user asks for more
const pageLength = 60;
const solveSoon = debounced(solve);
// Changing the address costs the browser more than the answer does, so the answer goes first.
const rememberSoon = debounced(rememberPuzzle, 40);

const targets = {}; // the last one of each game
let puzzle; // what the service has read in the form; undefined while that is not known
let hand; // the tiles on show; undefined while typed ones have not been read
let found; // the best answer that any search has given for the puzzle
let hasSearchedLonger = false;
let listLength = 0; // how many of all the solutions are on show

export function show(query) {
  const shared = puzzleIn(query);
  const isSame = shared ? JSON.stringify(shared) === JSON.stringify(puzzle) && (query.get("pool") ?? undefined) === choice.pool : query.size === 0;
  if (isSame && puzzle && (found || !best.error)) {
    rememberPuzzle(); // and keep what has been found, or is still being sought
  } else if (shared) {
    choice.rules = shared;
    choice.pool = query.get("pool");
    enter(shared.target, shared.tiles);
  } else if (query.size > 0) {
    complain(t("This link is cut short or damaged."));
    setForm(query.get("target") ?? "", listIn(query.get("tiles") ?? ""));
    forget();
  } else if (fields.target.value === "" && fields.tiles.value === "") {
    enter(games.countdown.example.target, listIn(games.countdown.example.tiles));
  } else {
    solve();
  }
}

function rememberPuzzle(options) {
  rememberSoon.cancel();
  if (puzzle) remember("solve", { ...inAddress(puzzle), pool: choice.pool }, options);
}

function setForm(target, tiles) {
  hand = tiles.map(String);
  fields.target.value = target;
  fields.tiles.value = hand.join(" ");
}

// enter solves another puzzle. If it is fresh, Back returns to the last one.
function enter(target, tiles, { fresh } = {}) {
  if (fresh) rememberPuzzle();
  setForm(target, tiles);
  solve({ fresh });
}

function addTile(tile) {
  if (hand) return enter(fields.target.value, [...hand, tile]);
  fields.tiles.value += ` ${tile}`;
  solve();
}

// changeGame keeps tiles that the user gave, and gives an example in place of an example.
function changeGame() {
  const { name, example, target: fixed } = games[choice.rules.game];
  const isExample = Object.values(games).some((other) => other.example.tiles === fields.tiles.value);
  fields.target.value = targets[name] ?? fixed ?? (isExample ? example.target : fields.target.value);
  if (isExample) setForm(fields.target.value, listIn(example.tiles));
  solve();
}

function forget() {
  for (const waiting of [solveSoon, rememberSoon]) waiting.cancel();
  for (const query of [best, all, deal]) query.clear();
  puzzle = found = undefined;
  hasSearchedLonger = false;
  listLength = 0;
  renderAll();
  renderDeal();
}

function solve({ fresh } = {}) {
  const { rules } = choice;
  forget();
  targets[rules.game] = fields.target.value;
  best.ask("page/read", { game: rules.game, tiles: fields.tiles.value, number: fields.target.value }, ({ tiles, number }) => {
    puzzle = { ...rules, target: number, tiles };
    hand = tiles;
    if (fresh) rememberPuzzle({ fresh });
    else rememberSoon();
    showReach(puzzle, choice.pool, (target) => {
      enter(target, tiles, { fresh: true });
      byId("solve-best").focus();
    });
    if (tiles.length > 0 && number !== "") search(whileTyping);
    else best.clear();
  });
}

// Each search starts afresh, so a later one that is stopped early may not get as far as the last.
function search(timeout) {
  best.ask("solve", { ...puzzle, timeout }, (answer) => {
    if (!found?.solutions.length || improves(answer)) found = answer;
  }, { evenIfStopped: true });
}

function improves({ proven, distance, solutions: [solution] }) {
  if (proven || !solution) return proven;
  return distance === found.distance ? solution.tiles_used < found.solutions[0].tiles_used : distance < found.distance;
}

export function render() {
  for (const part of [renderBest, renderAll, renderDeal, renderReach]) part();
}

// The field of the target grows with its text, so that all of a long target can be seen.
const fitTarget = () => fields.target.style.setProperty("--length", fields.target.value.length);

function renderPuzzle() {
  const { rules } = choice;
  const [tiles, row, palette] = [hand ?? [], byId("solve-hand"), byId("solve-palette")];
  const remove = (place) => {
    enter(fields.target.value, tiles.toSpliced(place, 1));
    renderBest();
    (row.children[place] ?? row.lastChild ?? palette.firstChild).focus({ preventScroll: true });
  };
  const focused = [...row.children].indexOf(document.activeElement);
  fill(row, tiles.map((tile, place) => button(".tile", tile, () => remove(place), { "aria-label": t("Remove %s", tile), title: t("Remove %s", tile) })));
  row.children[focused]?.focus({ preventScroll: true });
  fitTarget();
  byId("solve-rules").textContent = describe(rules);
  if (palette.dataset.game === rules.game) return; // a key keeps its focus
  palette.dataset.game = rules.game;
  fill(palette, paletteOf(games[rules.game]).map((tile) => button("", tile, () => addTile(tile))));
}

// Fours deals only one tile, but is played with any digits.
const paletteOf = ({ tiles }) => (tiles.length > 1 ? tiles : range(0, 9));

// A hand of more tiles than this can be solved, but it does not fit on Play's board.
const maxPlayed = 12;

// The tiles are drawn together with the answer, so that new tiles are never seen beside an old answer.
function renderBest() {
  renderPuzzle();
  const [answer, { refusal }] = [found, best];
  const invitation = hand?.length === 0 ? t("Tap or type some tiles.") : puzzle?.target === "" ? t("Now give a target.") : t("No answer yet.");
  showError(form, refusal);
  fill(byId("solve-best"), answer
    ? [outcome(answer), answer.notes?.map((note) => el("p.notes", sentence(note))), !answer.proven && best.status()]
    : best.status() ?? el("p.help", invitation));
  const steps = byId("solve-best").querySelector(".steps");
  steps?.classList.toggle("long", steps.scrollWidth > steps.clientWidth); // then they are not set in columns
  const large = puzzle?.tiles.length > maxPlayed;
  byId("solve-hand").classList.toggle("many", large);
  byId("reach").hidden = !puzzle?.tiles.length || refusal?.field === "tiles"; // the form says what is wrong with them
  byId("solve-longer").hidden = !answer || answer.proven || hasSearchedLonger || Boolean(best.error);
  byId("solve-list").hidden = !answer?.proven || answer.solutions.length === 0 || !canList(puzzle);
  byId("solve-play").hidden = !answer || large;
  byId("solve-link").hidden = !answer;
  if (answer) byId("solve-play").href = addressOf("play", { ...inAddress(puzzle), target: answer.target, tiles: answer.tiles, clock: "false" });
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
  if (!puzzle) return;
  listLength = listLength > 0 ? 0 : pageLength;
  if (listLength > 0) all.ask("solve", { ...puzzle, all: true }, () => requestAnimationFrame(() => byId("solve-all").scrollIntoView({ block: "nearest" })));
  else all.clear();
  renderAll();
}

form.addEventListener("input", ({ target }) => {
  complain();
  deal.clear();
  fitTarget();
  if (target.name === "tiles") hand = undefined;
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
  deal.ask("generate", { ...choice.rules, ...dealing(choice.rules, choice.pool) }, ({ target, nums }) => enter(target, nums, { fresh: true }));
});
onClick("solve-longer", () => {
  byId("solve-best").focus(); // the button is about to go
  if (!found) return; // the form has just changed
  hasSearchedLonger = true;
  search();
  renderBest();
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
