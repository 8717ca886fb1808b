// Play. All that is shown follows from the round, which outlives a reload. The umpire changes it.

import { addressOf, complain, remember } from "./address.js";
import { button, byId, copy, el, fill, onClick, onSubmit } from "./dom.js";
import { dealing, describe, extrasOf, games, inAddress, negates, puzzleIn, RulesField, rulesIn, signsOf } from "./games.js";
import { isOf, keep, keptRounds } from "./kept-rounds.js";
import { phrase, sentence, t, together } from "./language.js";
import { spoken, step } from "./notation.js";
import { Query } from "./query.js";
import { hintCost, newRound, roundSeconds, rowOf, setClock, written } from "./round.js";
import { Umpire } from "./umpire.js";

const form = byId("play-form");
const choice = new RulesField(form);
const fields = form.elements;
const board = byId("play-board");
const box = byId("play-answer");
const deal = new Query(render);
const signNames = {
  "+": phrase("plus"), "−": phrase("minus"), "×": phrase("times"), "÷": phrase("divided by"), "±": phrase("change sign"),
  "^": phrase("to the power"), "√": phrase("square root"), "!": phrase("factorial"), ".": phrase("decimal point"), "~": phrase("recurring digit"),
};
const extraSigns = { power: "^", root: "√", factorial: "!", decimal: ".", recurring: ".~" };

let round;
let umpire;
let ticking;
let showsTaps;

const settings = () => ({ difficulty: fields.difficulty.value, pool: choice.pool });

function setForm(rules, { pool, difficulty, clock }) {
  if (rules) choice.rules = rules;
  choice.pool = pool;
  fields.difficulty.value = difficulty ?? fields.difficulty.value;
  fields.clock.checked = clock;
}

function open(next) {
  if (next === round) return;
  umpire?.leave();
  round = next;
  umpire = round && new Umpire(round, render);
}

export function show(query) {
  const [rules, puzzle] = [rulesIn(query), puzzleIn(query)];
  if (query.size === 0) return resume();
  setForm(rules, { pool: query.get("pool"), difficulty: query.get("difficulty"), clock: query.get("clock") === "true" });
  deal.clear();
  open(puzzle ? [round, ...keptRounds()].find(isOf(puzzle)) : undefined);
  if (round) return;
  if (puzzle) {
    const { size, title } = games[puzzle.game];
    const mayBeCut = puzzle.tiles.length < size && [...query.keys()].at(-1) === "tiles";
    if (mayBeCut) complain(t("%s deals %d tiles, and this link has %d. It may have been cut short.", t(title), size, puzzle.tiles.length));
    begin(puzzle, { day: /^\d{4}-\d\d-\d\d$/.exec(query.get("day"))?.[0] });
  } else if (rules && query.get("day") === "today") {
    dealDaily();
  } else {
    complain(t("This link is cut short or damaged."));
  }
}

// A deal can take minutes, and would slow down whatever the user does next.
export const leave = () => deal.clear();

// resume goes back to the latest round, even if the page was loaded again on another view.
function resume() {
  if (!round) {
    open(keptRounds()[0]);
    if (!round) return dealNext();
    setForm(round.puzzle, { clock: round.deadline !== undefined, ...round.form });
  }
  rememberRound();
}

function today() {
  const now = new Date();
  return new Date(now - now.getTimezoneOffset() * 60_000).toISOString().slice(0, 10);
}

const addressState = () => ({ ...inAddress(round.puzzle), ...settings(), clock: fields.clock.checked, day: round.day });

// The address of today's puzzle does not name its tiles, so that a bookmark of it moves on with the date.
function rememberRound(options) {
  round.form = { ...settings(), clock: fields.clock.checked };
  const isToday = round.daily && round.day === today();
  remember("play", isToday ? { game: round.puzzle.game, ...round.form, day: "today" } : addressState(), options);
}

function dealFrom(rules, keys, options) {
  deal.ask("generate", { ...rules, ...keys }, ({ target, nums }) => begin({ ...rules, target: String(target), tiles: nums.map(String) }, options));
}

const dealNext = (options) => dealFrom(choice.rules, { ...dealing(choice.rules, choice.pool), difficulty: fields.difficulty.value }, options);

// Without a difficulty, a seed gives the same puzzle in every release.
const dealDaily = (options) => dealFrom({ game: choice.rules.game }, { seed: today() }, { ...options, day: today(), daily: true });

// begin starts a round. One that is fresh was asked for by a button, and is brought into view.
function begin(puzzle, { fresh, day, daily } = {}) {
  deal.ask("solve", { ...puzzle, timeout: "3s" }, (answer) => {
    const played = day && [round, ...keptRounds()].find(isOf(puzzle));
    open(Object.assign(played || newRound(puzzle, answer), { day, daily }));
    if (!played) setClock(round, fields.clock.checked);
    rememberRound({ fresh });
    if (!fresh) return;
    render();
    const typing = matchMedia("(pointer: fine)").matches; // else a keyboard would cover the tiles
    (typing ? box : byId("play-puzzle")).focus({ preventScroll: true });
    board.scrollIntoView({ block: "nearest" });
  });
}

// watchClock reports whether the time has just run out. It is also called before each action of the player, since a
// browser may delay a timer.
function watchClock() {
  if (round.timeUp || !(Date.now() >= round.deadline)) return false;
  umpire.hear({ kind: "timeUp", text: round.text });
  return (round.timeUp = true);
}

function tick() {
  const left = round.timeUp ? 0 : Math.max(0, round.deadline - Date.now()) / 1000;
  const clock = byId("play-clock");
  clock.textContent = Math.ceil(left);
  clock.style.setProperty("--left", left / roundSeconds);
  clock.classList.toggle("urgent", left <= 5);
  if (watchClock()) render();
}

export function render() {
  const waiting = deal.trouble();
  clearInterval(ticking);
  fill(byId("play-dealing"), waiting ?? (!round && el("p.help", t("Deal a puzzle to begin."))));
  byId("play-round").hidden = !round;
  byId("play-link").hidden = !round;
  byId("play-sheet").href = addressOf("sheet", { ...inAddress(choice.rules), ...settings() });
  if (!round) return;
  keep(round);
  renderKeys();
  renderTiles();
  renderBox();
  byId("play-target").textContent = spoken(round.target);
  byId("play-rules").textContent = describe(round.puzzle);
  fill(byId("play-day"), round.day && t("Puzzle of %s", round.day));
  fill(byId("play-points"), round.points > 0 && t("%d points", round.points));
  fill(byId("play-steps"), round.moves.map((move) => Object.assign(step(move.step), move.hinted && { className: "hinted", title: t("Hint") })));
  renderVerdict();
  fill(byId("play-waiting"), umpire.trouble());
  board.ariaBusy = round.queue.length > 0;
  byId("play-undo").ariaDisabled = round.moves.length === 0 && box.value === "";
  byId("play-clock").hidden = round.deadline === undefined;
  if (round.deadline === undefined) return;
  if (!round.timeUp) ticking = setInterval(tick, 100);
  tick();
}

// Keys and tiles are changed in place, so that they keep the focus.
function renderKeys() {
  const keys = byId("play-keys");
  const more = (negates(round.puzzle) ? "±" : "") + extrasOf(round.puzzle).map((name) => extraSigns[name] ?? "").join("");
  const wanted = [...new Set([...signsOf(round.puzzle), ...more])];
  if (keys.dataset.signs !== String(wanted)) fill(keys, wanted.map((sign) => button("", sign === "~" ? ".x\u0305" : sign, tap(sign), { value: sign })));
  keys.dataset.signs = wanted;
  wanted.forEach((sign, i) => (keys.children[i].ariaLabel = t(signNames[sign])));
}

function renderTiles() {
  const hand = byId("play-hand");
  const row = rowOf(round);
  const touched = [...round.taps, ...round.queue.map(({ key }) => key)];
  if (hand.children.length !== row.length) fill(hand, row.map((_, place) => button(".tile", "", tap(place))));
  row.forEach((tile, place) => {
    const state = { textContent: spoken(tile?.number ?? ""), disabled: !tile, ariaPressed: Boolean(tile) && touched.includes(place), ariaHidden: !tile || null };
    Object.assign(hand.children[place], state).classList.toggle("made", Boolean(tile?.isResult));
  });
}

// The box shows the taps of an unfinished step, so that typing can go on from them. While the umpire lags behind the
// player, they would be out of date, and are not shown.
function renderBox() {
  showsTaps = round.text === "" && round.queue.length <= 1 && !umpire.trouble();
  const text = showsTaps ? written(round, round.taps) : round.text;
  if (box.value !== text) box.value = text;
  box.ariaLabel = t("Your answer: make %s from %s", round.target, round.tiles.join(", "));
  box.style.height = "";
  if (box.scrollHeight > box.clientHeight) box.style.height = `${box.scrollHeight + 2}px`;
}

// A screen reader says a verdict whenever it is replaced, so one that is the same is left alone.
function renderVerdict() {
  const isAllScored = round.queue.every(({ late }) => late);
  const points = isAllScored && games[round.puzzle.game].scored && t("%d points", round.points ?? 0);
  const told = el("div",
    round.verdict && (round.verdict.advice ? advice(round.verdict) : verdict(round.verdict)),
    round.timeUp && tell(round.points > 0 ? "near" : "bad", [t("Time is up"), points], t("You can still try, but not for points.")));
  if (told.textContent !== byId("play-verdict").textContent) fill(byId("play-verdict"), [...told.children]);
}

const tell = (tone, headline, ...details) => el(`div.verdict.${tone}`, el("b", headline.filter(Boolean).join(" · ")), " ", el("p", together(...details)));

function advice({ advice, step }) {
  switch (advice) {
    case "blank": return tell("near", [t("Your turn")], t("Tap a tile, a sign and another tile, or type an answer."));
    case "strayed": return tell("near", [t("Off the way")], t("Since step %d the target cannot be made. Undo that step.", step));
    case "unreachable": return tell("near", [t("Out of reach")], t("These tiles cannot make the target. Get as near as you can."));
    case "tile": return tell("near", [t("Hint")], t("The target is one of the tiles: tap it, and check."));
    default: return tell("near", [t("No hint from here")], round.moves.length > 0 && t("Undo a step, and ask again."));
  }
}

// A verdict holds the text of the answer only if that was refused. It is open if the player can still go on.
function verdict({ verdict, reason, text, refused, open, points, late }) {
  if (refused) return tell("bad", [t("%s is not allowed", spoken(refused))], sentence(reason));
  if (text !== undefined) return tell("bad", [verdict === "unreadable" ? t("That cannot be read") : t("Against the rules")], sentence(reason));
  const correct = verdict === "correct";
  const scored = points > 0 || (points === 0 && (correct || !open));
  return tell(correct ? "good" : open || points > 0 ? "near" : "bad",
    [correct ? t("Correct") : open ? t("Keep going") : t("Not the target"), late && t("after the clock"), scored && t("%d points", correct ? round.points : points)],
    sentence(reason),
    round.hints > 0 && (round.toldAll ? correct && t("A hint gave the last step.") : scored && t("Each hint costs %d points.", hintCost)));
}

// act makes a listener of something that the player does, which waits for a round and shows what came of it.
const act = (action) => (event) => {
  if (!round) return;
  watchClock();
  action(event);
  render();
};

// handIn gives the typed text to the umpire, which leaves the box free for more.
const handIn = (kind) => act(() => {
  const { text } = round;
  round.text = "";
  umpire.hear({ kind, text });
});

// A tap adds to text that is being typed, but replaces text that was refused.
const tap = (key) => act((event) => {
  if (round.text.trim() === "" || round.text === round.verdict?.text) round.text = "";
  if (round.text === "") umpire.hear({ kind: "tap", key });
  else round.text += written(round, [key]);
  if (event.pointerType === "mouse") box.focus({ preventScroll: true }); // a finger would only raise a keyboard
});

function undo() {
  if (round.text === "") umpire.hear({ kind: "undo" });
  else Object.assign(round, { text: "", verdict: undefined });
}

box.addEventListener("input", () => {
  const text = box.value;
  act(() => Object.assign(round, { text }, showsTaps && { taps: [] }))();
});
// Enter checks, and with Shift starts a line. A phone's keyboard may send no key, but only the line break.
let shifted;
box.addEventListener("beforeinput", (event) => {
  if (event.inputType !== "insertLineBreak" || shifted) return;
  event.preventDefault();
  board.requestSubmit();
});
board.addEventListener("keydown", (event) => {
  shifted = event.key === "Enter" && event.shiftKey;
  if (/^\S$/.test(event.key) && !event.ctrlKey && !event.metaKey) box.focus();
});
onSubmit(board, handIn("check"));
onClick("play-hint", handIn("hint"));
onClick("play-undo", act(undo));
onClick("play-next", () => dealNext({ fresh: true }));
onClick("play-daily", () => dealDaily({ fresh: true }));
onClick("play-link", () => copy(new URL(addressOf("play", addressState()), location).href));
onSubmit(form, () => dealNext({ fresh: true }));
form.addEventListener("input", ({ target }) => {
  if (target === fields.clock) {
    act(() => setClock(round, target.checked))();
    board.scrollIntoView({ block: "nearest" });
  } else {
    deal.clear();
  }
  if (round) rememberRound();
  render();
});
