// Draw. The list, its rules and the draw are kept on this device until they are discarded, and never in the address.

import { privacy } from "./backend.js";
import { button, byId, debounced, el, fill, onClick, onSubmit, showError } from "./dom.js";
import { conceal, drawFrom, showDrawn } from "./drawn.js";
import { phrase, said, sentence, t, together } from "./language.js";
import { renderPeople } from "./people.js";
import { Query } from "./query.js";
import { onDevice } from "./storage.js";

export { conceal };

const form = byId("draw-form");
const fields = form.elements;
const kept = onDevice("draw 1"); // the number is the version of the form that is stored
const reading = new Query(render);
const drawing = new Query(() => {
  render();
  if (!drawing.busy) (byId("draw-form-error") ?? byId("draw-outcome")).scrollIntoView({ block: "nearest" });
});
const readSoon = debounced(read);
const blank = { people: "", no_mutual: false, single_loop: false, each: "1", seed: "" };

// form has the fields above, columns the keys that say how to read the list (with the page's own, ignored), and earlier the files as {name, text}.
let state;
let isKept = true;
let lastRead; // the list that reading is of

function load() {
  state = kept.load() ?? { form: { ...blank }, columns: {}, earlier: [], draw: undefined };
  for (const [name, value] of Object.entries(state.form)) fields[name][typeof value === "boolean" ? "checked" : "value"] = value;
  drawing.clear();
  read();
}

function save() {
  isKept = kept.save(state.draw || state.form.people || state.earlier.length > 0 ? state : undefined);
}

export function show() {
  if (!state) load();
  else if (reading.error) read();
}

// change is the one way in which the list or its rules change.
function change(parts) {
  Object.assign(state, parts);
  drawing.clear();
  save();
  readSoon();
  render();
}

// What was said of a list's columns holds until another list takes its place, and who is left out for as long as they are on it.
function takeForm() {
  const taken = Object.fromEntries(Object.keys(blank).map((name) => [name, fields[name].type === "checkbox" ? fields[name].checked : fields[name].value]));
  const lines = new Set(taken.people.split("\n"));
  const isSameList = state.form.people.split("\n").some((line) => line.trim() !== "" && lines.has(line));
  const skip = state.columns.skip?.filter((name) => name.split(" ").every((word) => taken.people.includes(word)));
  change({ form: taken, columns: isSameList ? { ...state.columns, skip } : {} });
}

const list = () => ({ people: state.form.people, ...state.columns, ignored: undefined });

function request() {
  const { no_mutual, single_loop, each, seed } = state.form;
  return { ...list(), avoid: state.earlier.map(({ text }) => text), no_mutual, single_loop, each: each.trim() || undefined, seed: seed || undefined };
}

// summary stands for what a draw was made from. Blank space at the ends, and a choice that was taken back, do not count.
const summary = () => JSON.stringify({ ...request(), people: state.form.people.trim(), skip: undefined }) + [state.columns.skip, state.columns.ignored];

function read() {
  readSoon.cancel();
  if (lastRead === (lastRead = JSON.stringify(list())) && !reading.error) return;
  if (state.form.people.trim() !== "") return reading.ask("draw/show", list());
  reading.clear();
  renderList();
}

function draw(mended) {
  conceal();
  if (state.form.people.trim() === "") return drawing.refuse("people", phrase("Type or paste the names first."));
  read();
  drawing.ask("draw", { ...request(), keep: mended?.csv, csv: true, details: true }, (answer) => {
    if (!answer.pairs) return;
    if (state.draw && !mended && !confirm(t("Replace the draw with a new one? Its envelopes, links and file will no longer hold."))) return drawing.clear();
    state.draw = { ...drawFrom(summary(), answer, mended, state.columns.ignored), notes: answer.notes };
    save();
    byId("draw-outcome").focus({ preventScroll: true });
    requestAnimationFrame(() => byId("draw-stage").scrollIntoView({ block: "nearest" }));
  });
}

// withFiles gives use the files that were just chosen, as {name, text}.
async function withFiles(input, use) {
  const decoder = new TextDecoder("utf-8", { fatal: true });
  const texts = Promise.all([...input.files].map(async (file) => ({ name: file.name, text: decoder.decode(await file.arrayBuffer()) })));
  const files = await texts.catch(() => drawing.refuse(input.name, phrase("That file is not UTF-8 text. Save it as “CSV UTF-8”, or paste its cells.")));
  input.value = "";
  if (files?.length > 0) use(files);
}

// replaceList goes through the browser's editing, so that undo brings back the list that was there.
function replaceList(text) {
  fields.people.focus();
  fields.people.select();
  if (!document.execCommand("insertText", false, text)) fields.people.value = text;
  fields.people.scrollTo(0, 0);
  takeForm();
}

export function render() {
  const { draw: made, earlier } = state;
  const isCurrent = made?.request === summary();
  const impossible = drawing.answer?.impossible;
  renderList();
  // The files are numbered as in the service's messages.
  fill(byId("draw-earlier"), earlier.map(({ name }, i) =>
    el("li", `#${i + 1} ${name} `, button(".link", t("Remove"), () => change({ earlier: earlier.toSpliced(i, 1) }), { "aria-label": t("Remove %s", name) }))));
  byId("draw-mend").hidden = !made || isCurrent;
  byId("draw-go").textContent = made ? t("Draw anew") : t("Make the draw");
  byId("draw-go").classList.toggle("primary", !made);
  byId("draw-discard").hidden = !made && state.form.people === "";
  byId("draw-privacy").textContent = together(t(privacy),
    isKept ? t("This browser keeps the list and the draw until you discard them.") : t("This browser cannot keep the draw: download it before you leave."));
  byId("draw-stage").classList.toggle("first", Boolean(made));
  fill(byId("draw-status"), drawing.status());
  fill(byId("draw-outcome"), impossible && explanation(impossible), made ? heading(made, isCurrent) : !impossible && [
    el("p.envelope-mark", { "aria-hidden": "true" }),
    el("h2", t("Secret Santa, or peer review")),
    el("p.help", t("Everyone gets somebody else, and no pair is shown until you ask.")),
  ]);
  const notes = (impossible ? drawing.answer : isCurrent && made).notes ?? [];
  fill(byId("draw-notes"), notes.map(sentence).filter((note) => !reading.answer?.notes?.map(sentence).includes(note)).map((note) => el("li", note)));
  showDrawn(made, save);
}

function renderList() {
  const refusal = drawing.refusal ?? reading.refusal ?? reading.answer?.refused;
  showError(form, refusal && { ...refusal, field: fields.namedItem(refusal.field ?? "") ? refusal.field : "people" });
  fill(byId("draw-reading"), reading.status());
  renderPeople(reading.answer, state.columns, (keys) => {
    change({ columns: { ...state.columns, ...keys } });
    read();
  });
}

function heading({ envelopes, uniform, mended }, isCurrent) {
  if (!isCurrent) {
    return [el("p.badge.near", t("The earlier draw, among %d people", envelopes.length)),
      el("p.help", t("The list or its rules have changed since. Mending keeps as many pairs as it can."))];
  }
  return [el("p.badge.good", mended ? t("Mended, among %d people", envelopes.length) : t("Drawn among %d people", envelopes.length)),
    !mended && el("p.help", uniform ? t("Every valid draw was exactly as likely as this one.") : t("Under these rules, some valid draws may have been likelier than others."))];
}

// If some givers can draw only too few receivers, then the other receivers can be drawn only by the other givers.
// The reason takes the view that names fewer people, and so does the diagram.
function explanation({ reason, givers, receivers = [], hint }) {
  const everyone = reading.answer?.people.map(({ name }) => name);
  const others = (names) => everyone.filter((name) => !names.includes(name));
  const side = (caption, names) => el("div", el("p.help", caption), el("ul.chips", names.length ? names.map((name) => el("li", name)) : el("li.nobody", t("nobody"))));
  const arrow = (sign) => el("span", { "aria-hidden": "true" }, sign);
  return [
    el("p.badge.bad", t("No draw is possible")),
    el("h2", t("Because %s.", said(reason))), // it may begin with a name, which keeps its case
    givers && everyone && el("div.cause", givers.length + receivers.length > everyone.length
      ? [side(t("Receivers"), others(receivers)), arrow("←"), side(t("can be drawn only by"), others(givers))]
      : [side(t("Givers"), givers), arrow("→"), side(t("can draw only"), receivers)]),
    el("p.help", hint ? sentence(hint) : t("Loosen a rule, or add more people.")),
  ];
}

form.addEventListener("input", ({ target }) => Object.hasOwn(blank, target.name) && takeForm());
onSubmit(form, () => draw());
fields.file.addEventListener("change", () => withFiles(fields.file, ([{ text }]) => replaceList(text)));
fields.avoid.addEventListener("change", () => withFiles(fields.avoid, (files) =>
  change({ earlier: [...state.earlier, ...files.filter((file) => !state.earlier.some(({ text }) => text === file.text))] })));
onClick("draw-open", () => fields.file.click());
onClick("draw-add", () => fields.avoid.click());
// With commas, so that it can be added to: no keyboard types a tab here.
onClick("draw-example", () => replaceList(t("name, household, exclude, wish\nAmara, Okafor, , a novel\nChidi, Okafor, Mei, warm socks\nMei, Chen, , green tea\nWei, Chen, , a puzzle\nSofia, , Amara, seeds\nTom, , , chocolate")));
onClick("draw-mend", () => draw(state.draw));
onClick("draw-discard", () => {
  if (!confirm(t("Discard the list and the draw from this device?"))) return;
  kept.save(undefined);
  load();
  render();
});
// Another tab may have changed the draw, and this one must not then store the old one over it.
addEventListener("storage", ({ key }) => {
  if (key !== kept.key || !state) return;
  load();
  render();
});
addEventListener("beforeunload", (event) => !isKept && state.draw && event.preventDefault());
