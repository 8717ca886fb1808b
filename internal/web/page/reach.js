// The grid of every target that a hand makes. It is one stop for Tab; arrows move within it.

import { button, byId, el, fill, onClick, range } from "./dom.js";
import { dealing, extrasOf, games } from "./games.js";
import { explain, t, together } from "./language.js";
import { equation } from "./notation.js";
import { Query } from "./query.js";

const grid = byId("reach-grid");
const reach = new Query(renderReach);
const way = new Query(renderWay); // to the target that is picked
const narrow = matchMedia("(max-width: 56rem)");
const cramped = matchMedia("(max-width: 19rem)"); // a phone with large text
const shades = 5;
const aroundOneTarget = [1, 100]; // the grid of a game whose target is always the same

let hand; // {rules, request, first, last, sought, picked, choose}
let cells = []; // kept from hand to hand, since making 900 takes most of a frame
let layout;

// The grid of a hand with more tiles than this is slow to work out, so it waits for a click.
const maxUnasked = (rules) => (extrasOf(rules).length > 0 ? 4 : 6);

// showReach calls choose with a target that the user wants solved.
export function showReach({ target, tiles, ...rules }, pool, choose) {
  const [first, last] = dealing(rules, pool).targets?.split("..").map(Number) ?? (games[rules.game].target ? aroundOneTarget : games[rules.game].targets);
  const request = { ...rules, tiles, targets: `${first}..${last}`, tiles_needed: true };
  const same = JSON.stringify(request) === JSON.stringify(hand?.request) && !reach.error;
  hand = { rules, request, first, last, choose, sought: target === "" ? undefined : Number(target), picked: same ? hand.picked : undefined };
  if (!same) for (const query of [reach, way]) query.clear();
  if (!same && tiles.length > 0 && tiles.length <= maxUnasked(rules)) reach.ask("reach", request);
  else renderReach();
}

// focal is the target whose cell takes the focus, and whose hundred is on show on a narrow screen.
const focal = () => hand.picked ?? (Number.isInteger(hand.sought) && hand.sought >= hand.first && hand.sought <= hand.last ? hand.sought : hand.first);

export function renderReach() {
  if (!hand) return;
  const { answer } = reach;
  const { first, last } = hand;
  byId("reach-answer").hidden = !answer;
  fill(byId("reach-status"), !answer && whyNoGrid());
  fill(byId("reach-legend"), answer && legend(answer));
  const count = last - first + 1;
  byId("reach-title").textContent = !answer ? t("Which targets does this hand make?")
    : answer.reachable === count ? t("This hand makes all %d targets from %d to %d", count, first, last)
      : t("This hand makes %d of the %d targets from %d to %d", answer.reachable, count, first, last);
  if (!answer) return;
  lay();
  for (const [target, cell] of cells) {
    const className = (needed(target) ? `shade${shade(needed(target))}` : "missed") + (target === hand.sought ? " sought" : "");
    if (cell.className !== className) cell.className = className;
  }
  renderPick();
  renderWay();
}

function whyNoGrid() {
  if (reach.refusal?.field === "tiles" && reach.refusal.code === "malformed") {
    return el("p.help", together(t("The grid is only for tiles that are whole numbers."), explain(reach.refusal)));
  }
  return reach.trouble() ?? button("", t("Work them out"), load, { id: "reach-start" });
}

const needed = (target) => reach.answer.tiles_needed[target - hand.first];
const shade = (used) => Math.max(1, shades - (reach.answer.tiles.length - used));

function legend({ tiles_needed, unreachable }) {
  const used = [...new Set(tiles_needed)].filter(Boolean).sort((a, b) => a - b);
  const keys = new Map(used.map((n) => [shade(n), n > used[0] && shade(n) === 1 ? `≤ ${n}` : n]));
  return [keys.size > 0 && t("Tiles needed"), [...keys].map(([level, text]) => el("span", el(`i.shade${level}`), text)),
    unreachable.length > 0 && el("span", el("i.missed"), t("out of reach"))];
}

// lay makes the cells. A narrow screen has room for fingers only if it shows one hundred at a time.
function lay() {
  const paged = narrow.matches && hand.last - hand.first > 100;
  const first = paged ? focal() - (focal() % 100) : hand.first;
  const last = paged ? first + 99 : hand.last;
  const dense = last - first > 100; // there is no room to write the targets in their cells
  const few = last - first < 25;
  const columns = dense ? 50 : !narrow.matches ? (few ? 25 : 20) : few || cramped.matches ? 5 : 10;
  if (layout === (layout = String([first, last, columns]))) return;
  cells = range(first, last).map((target) => [target, el("td", { tabindex: -1, "data-target": target }, !dense && target)]);
  const rows = range(0, Math.floor((last - first) / columns)).map((i) => cells.slice(i * columns, (i + 1) * columns));
  const ruler = el("tr", { "aria-hidden": "true" }, el("th.corner"), range(0, 4).map((tens) => el("th", { colspan: 10 }, `+${tens * 10}`)));
  grid.style.setProperty("--columns", columns);
  grid.className = dense ? "dense" : "roomy";
  fill(grid, dense && el("thead", ruler), el("tbody", rows.map((row) => el("tr", dense && el("th", { scope: "row" }, row[0][0]), row.map(([, cell]) => cell)))));
  fill(byId("reach-hundreds"), paged && range(hand.first / 100, Math.floor(hand.last / 100)).map((hundreds) =>
    button("", hundreds * 100, () => pick(hundreds * 100).focus({ preventScroll: true }), { "aria-pressed": String(hundreds * 100 === first) })));
}

const cellOf = (target) => cells[target - cells[0][0]]?.[1];

function renderPick() {
  const { picked } = hand;
  for (const old of grid.querySelectorAll("[tabindex='0']")) Object.assign(old, { tabIndex: -1, ariaSelected: null });
  Object.assign(cellOf(focal()), { tabIndex: 0, ariaSelected: picked === undefined ? null : "true" });
}

function renderWay() {
  const { picked } = hand;
  const isMade = picked !== undefined && needed(picked) > 0;
  fill(byId("reach-way"), picked === undefined ? el("p.help", t("Pick a target to see the way to it."))
    : way.trouble() ?? el("p", isMade ? equation(way.answer.solutions[0]) : t("%d is out of reach", picked)));
  byId("reach-choose").hidden = picked === undefined;
  byId("reach-choose").textContent = isMade ? t("Show the steps") : t("Show the nearest");
}

// pick returns the cell that is then the focal one.
function pick(target) {
  if (!reach.answer) return grid; // which is still that of the last hand
  if (target < hand.first || target > hand.last) return cellOf(focal());
  hand.picked = target;
  way.clear();
  if (needed(target) > 0) way.ask("solve", { ...hand.rules, tiles: hand.request.tiles, target });
  else renderWay();
  if (cellOf(target)) renderPick();
  else renderReach();
  return cellOf(target);
}

function load() {
  byId("reach-title").focus(); // the button is about to go
  reach.ask("reach", hand.request);
}

// A cell is named when it is pointed at or reached, since naming 900 takes a good part of a frame.
function name({ target: cell }) {
  const target = Number(cell.dataset.target);
  if (reach.answer && cell.matches("td")) cell.title = `${target}: ${needed(target) ? t("needs %d tiles", needed(target)) : t("out of reach")}`;
}

for (const event of ["pointerover", "focusin"]) grid.addEventListener(event, name);
grid.addEventListener("click", ({ target }) => target.matches("td") && pick(Number(target.dataset.target)).focus());
grid.addEventListener("keydown", (event) => {
  const at = Number(event.target.dataset.target);
  const columns = grid.tBodies[0].rows[0].querySelectorAll("td").length;
  const column = (at - hand.first) % columns;
  const move = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -columns, ArrowDown: columns, Home: -column, End: columns - 1 - column, Enter: 0, " ": 0 }[event.key];
  if (move === undefined || event.altKey) return;
  event.preventDefault();
  pick(at + move).focus();
});
onClick("reach-previous", () => pick(focal() - 1));
onClick("reach-next", () => pick(focal() + 1));
onClick("reach-choose", () => hand.choose(hand.picked));
for (const screen of [narrow, cramped]) screen.addEventListener("change", renderReach);
