// The Draw view: its rules, and making or mending a draw. Its state is in draw-state.js.

import { privacy } from "./backend.js";
import { button, byId, el, fill, ignoreSecondTap, onClick, onSubmit, showError } from "./dom.js";
import { basis, change, discard, exchange, isCurrent, isEmpty, isKept, load, onChange, request, state, undoable } from "./draw-state.js";
import { conceal, drawFrom, pairsOf, renderDrawn } from "./drawn.js";
import { isImporting, readText, renderImport } from "./import.js";
import { phrase, said, sentence, t, together } from "./language.js";
import { addTyped, renderList } from "./people-list.js";
import { keyOf, takingPart } from "./people.js";
import { Query } from "./query.js";

export { conceal };

const form = byId("draw-form");
const fields = form.elements;
const drawing = new Query(() => {
  render();
  if (!drawing.busy) (byId("draw-form-error") ?? byId("draw-outcome")).scrollIntoView({ block: "nearest" });
});
const valueKey = (field) => (field.type === "checkbox" ? "checked" : "value");
let isLoaded = false;

export function show() {
  if (!isLoaded) load();
}

onChange(() => {
  isLoaded = true;
  drawing.clear();
  render();
});

function makeDraw(mended) {
  conceal();
  if (!addTyped()) return;
  if (takingPart(state.people).length === 0) return drawing.refuse("people", phrase("Add the people first."));
  const kept = mended && pairsToKeep(mended);
  drawing.ask("draw", { ...request(state), keep: kept && { pairs: kept }, csv: true, details: true }, (answer) => {
    if (!answer.pairs) return;
    if (!mayReplace(kept)) return drawing.clear();
    const people = state.people.map((person) => ({ ...person, drawnAs: undefined }));
    const draw = drawFrom(basis({ ...state, people }), answer, mended);
    const afterMend = draw.mustAsk ? phrase("The draw is mended.") : phrase("No envelope has changed.");
    exchange({ ...state, people, draw }, state.draw && { text: mended ? afterMend : phrase("The draw is replaced."), place: "draw" });
    // A draw lasts for weeks, and a browser may clear a site's storage sooner. It need not grant this.
    navigator.storage?.persist?.().catch(() => {});
    byId("draw-outcome").focus({ preventScroll: true });
    requestAnimationFrame(() => byId("draw-stage").scrollIntoView({ block: "nearest" }));
  });
}

// pairsToKeep gives the pairs of a draw under the names that its people have now, so that a new spelling moves nobody.
function pairsToKeep(draw) {
  const drawn = new Set(draw.envelopes.map(({ giver }) => keyOf(giver)));
  const renamed = state.people.filter(({ drawnAs, name }) => drawnAs && !drawn.has(keyOf(name)));
  const newNames = new Map(renamed.map(({ drawnAs, name }) => [keyOf(drawnAs), name]));
  const nameNow = (name) => newNames.get(keyOf(name)) ?? name;
  return pairsOf(draw).map(({ giver, receiver }) => ({ giver: nameNow(giver), receiver: nameNow(receiver) }));
}

// mayReplace asks before a new draw replaces the last, and before a mend with most of its people gone, which comes to
// much the same. It does not look at the pairs, because whether it asks would then tell something about them.
function mayReplace(kept) {
  if (!state.draw) return true;
  if (!kept) return confirm(t("Replace the draw with a new one? Its envelopes, links and file will no longer hold."));
  const staying = new Set(takingPart(state.people).map(({ name }) => keyOf(name)));
  const lost = kept.filter(({ giver }) => !staying.has(keyOf(giver))).length;
  return 2 * lost <= kept.length || confirm(t("So much has changed that most of the envelopes and links will no longer hold. Mend the draw all the same?"));
}

export function render() {
  renderImport();
  renderList();
  renderRules();
  renderOutcome();
  renderDrawn();
  for (const place of ["list", "draw"]) {
    fill(byId(`draw-undo-${place}`), undoable?.place === place && el("p.undo", el("span", t(undoable.text)), button(".link", t("Undo"), undo)));
  }
  byId("draw-discard").hidden = isEmpty();
  byId("draw-privacy").textContent = together(t(privacy), isKept
    ? t("This browser keeps the list and the draw until you discard them.")
    : t("This browser cannot keep the draw: save a backup before you leave."));
}

function undo() {
  const { before, place } = undoable;
  exchange(before);
  byId(place === "list" ? "draw-count" : "draw-outcome").focus({ preventScroll: true });
}

function renderRules() {
  const { rules, earlier, draw } = state;
  for (const [name, value] of Object.entries(rules)) fields[name][valueKey(fields[name])] = value;
  // The files are numbered as in the service's messages.
  fill(byId("draw-earlier"), earlier.map(({ name }, i) => {
    const remove = (event) => {
      ignoreSecondTap(event);
      change({ earlier: earlier.toSpliced(i, 1) }, { text: phrase("The earlier draw is removed."), place: "list" });
      byId("draw-add").focus();
    };
    return el("li", `#${i + 1} ${name} `, button(".link", t("Remove"), remove, { "aria-label": t("Remove %s", name) }));
  }));
  showError(form, drawing.refusal);
  byId("draw-mend").hidden = !draw || isCurrent();
  byId("draw-go").textContent = draw ? t("Draw anew") : t("Make the draw");
  byId("draw-go").classList.toggle("primary", !draw && state.people.length > 1);
  fill(byId("draw-status"), drawing.status());
}

function renderOutcome() {
  const { draw } = state;
  const impossible = drawing.answer?.impossible;
  byId("draw-stage").classList.toggle("first", Boolean(draw));
  fill(byId("draw-outcome"), impossible && explanation(impossible), draw ? heading(draw) : !impossible && [
    el("p.envelope-mark", { "aria-hidden": "true" }),
    el("h2", t("Secret Santa, or peer review")),
    el("p.help", t("Everyone gets somebody else, and no pair is shown until you ask.")),
  ]);
  const notes = (impossible ? drawing.answer : isCurrent() && draw).notes ?? [];
  fill(byId("draw-notes"), notes.map((note) => el("li", sentence(note))));
}

function heading({ envelopes, uniform, mended, basis }) {
  if (!isCurrent()) {
    const takeBack = () => {
      change(basis, { text: phrase("The changes are taken back."), place: "draw" });
      byId("draw-outcome").focus({ preventScroll: true });
    };
    return [
      el("p.badge.near", t("The earlier draw, among %d people", envelopes.length)),
      el("p.help", t("The list or its rules have changed since. Mending keeps as many pairs as it can."), " ",
        basis && !isImporting() && button(".link", t("Take the changes back"), takeBack, { id: "draw-take-back" })),
    ];
  }
  if (mended) return el("p.badge.good", t("Mended, among %d people", envelopes.length));
  return [
    el("p.badge.good", t("Drawn among %d people", envelopes.length)),
    el("p.help", uniform
      ? t("Every valid draw was exactly as likely as this one.")
      : t("Under these rules, some valid draws may have been likelier than others.")),
  ];
}

// If some givers can draw only too few receivers, then the other receivers can be drawn only by the other givers.
// The reason takes the view that names fewer people, and so does the diagram.
function explanation({ reason, givers, receivers = [], hint }) {
  const everyone = takingPart(state.people).map(({ name }) => name);
  const others = (names) => everyone.filter((name) => !names.includes(name));
  const side = (caption, names) => el("div", el("p.help", caption),
    el("ul.chips", names.length ? names.map((name) => el("li", name)) : el("li.nobody", t("nobody"))));
  const arrow = (sign) => el("span", { "aria-hidden": "true" }, sign);
  return [
    el("p.badge.bad", t("No draw is possible")),
    el("h2", t("Because %s.", said(reason))), // it may begin with a name, which keeps its case
    givers && el("div.cause", givers.length + receivers.length > everyone.length
      ? [side(t("Receivers"), others(receivers)), arrow("←"), side(t("can be drawn only by"), others(givers))]
      : [side(t("Givers"), givers), arrow("→"), side(t("can draw only"), receivers)]),
    el("p.help", hint ? sentence(hint) : t("Loosen a rule, or add more people.")),
  ];
}

async function addEarlier() {
  const files = await Promise.all([...fields.avoid.files].map(async (file) => ({ name: file.name, text: await readText(file) })));
  fields.avoid.value = "";
  if (files.some(({ text }) => text === undefined)) return drawing.refuse("avoid", phrase("This page cannot open that file. Open it in your spreadsheet, and save it as “CSV UTF-8”."));
  change({ earlier: [...state.earlier, ...files.filter((file) => !state.earlier.some(({ text }) => text === file.text))] });
}

form.addEventListener("input", ({ target }) => {
  if (Object.hasOwn(state.rules, target.name)) change({ rules: { ...state.rules, [target.name]: target[valueKey(target)] } });
});
fields.avoid.addEventListener("change", addEarlier);
onSubmit(form, () => makeDraw());
onClick("draw-add", () => fields.avoid.click());
onClick("draw-go", ignoreSecondTap);
onClick("draw-mend", (event) => {
  ignoreSecondTap(event);
  makeDraw(state.draw);
});
onClick("draw-discard", () => confirm(t("Discard the list and the draw from this device?")) && discard());
