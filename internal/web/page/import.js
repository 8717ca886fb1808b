// Importing people from a paste or a file. The service reads the list, and nothing changes until the user accepts what
// it has read. A file may also be a backup, which restores the whole view.

import { isBackup, readBackup } from "./backup.js";
import { byId, debounced, fill, ignoreSecondTap, onClick } from "./dom.js";
import { change, exchange, isEmpty, onChange, state } from "./draw-state.js";
import { adopt, inheritedRole } from "./draw-upgrade.js";
import { Choices } from "./import-choices.js";
import { isUsable, preview } from "./import-preview.js";
import { phrase, t } from "./language.js";
import { keyOf, merge, splitNames, tidy } from "./people.js";
import { Query } from "./query.js";

const field = byId("import-text");
const picker = byId("draw-file");
const reading = new Query(renderImport);
const readSoon = debounced(read);

// The import under way, if there is one:
//
//   text, fileName  what is being imported
//   choices         what the user has said about it, with the service's last answer
//   isRead          that answer is to the text and the choices as they are now
//   isTouched       the user has changed the text or a choice
//   isInherited     the text is the list that version 1 stored
let draft;

export const isImporting = () => Boolean(draft);

// readText resolves to undefined for a file that is not UTF-8.
export const readText = (file) => file.arrayBuffer().then((bytes) => new TextDecoder("utf-8", { fatal: true }).decode(bytes)).catch(() => undefined);

function begin(source, keys) {
  draft = { text: "", ...source, choices: new Choices(state.imported?.choices, keys) };
  field.value = draft.text;
  read();
}

function open(source) {
  begin(source);
  (source.text ? byId("import-title") : field).focus();
  byId("import-title").scrollIntoView({ block: "nearest" });
}

function end() {
  draft = undefined;
  field.value = "";
  readSoon.cancel();
  reading.clear();
}

function read() {
  const { text, choices } = draft;
  readSoon.cancel();
  reading.clear();
  draft.isRead = false;
  if (text.trim() !== "") {
    const { keys } = choices;
    reading.ask("draw/show", { people: text, ...keys }, (answer) => {
      choices.take(answer, state.people, (column) => state.inherited && inheritedRole(state, column));
      if (JSON.stringify(choices.keys) !== JSON.stringify(keys)) return read();
      draft.isRead = true;
      if (state.inherited && !draft.isTouched && isAsBefore(answer)) accept(false);
    });
  } else {
    choices.answer = undefined;
  }
  renderImport();
}

// isAsBefore reports whether an inherited list can be taken without a word, because its reading has lost nothing.
function isAsBefore({ people, columns, refused }) {
  const names = new Set(people.map(({ name }) => keyOf(name)));
  const hasEverybody = !state.inherited.wasCurrent || state.draw.envelopes.every(({ giver }) => names.has(keyOf(giver)));
  return !refused && hasEverybody && columns.every(({ roles, sample }) => roles.length > 0 || sample.length === 0);
}

function accept(isAdded) {
  const { text, choices } = draft;
  const read = choices.answer.people.map(tidy);
  const imported = { text, choices: choices.kept };
  end();
  if (state.inherited) return change({ ...adopt(state, read), imported });
  const undo = { text: isAdded ? phrase("The people are added.") : phrase("The list is replaced."), place: "list" };
  change({ people: isAdded ? merge(state.people, read) : read, imported }, undo);
}

export function renderImport() {
  byId("import").hidden = !draft;
  byId("draw-editing").hidden = Boolean(draft);
  const container = byId("import-preview");
  if (!draft) return fill(container);
  const { text, fileName, choices, isRead } = draft;
  const hasList = state.people.length > 0;
  fill(byId("import-title"), fileName ?? t("Import a list"));
  byId("import-inherited").hidden = !state.inherited;
  byId("import-last").hidden = text !== "" || !state.imported?.text;
  const names = /[\r\n]/.test(text.trim()) ? [] : splitNames(text);
  Object.assign(byId("import-split"), { hidden: names.length < 2, textContent: t("Read this line as %d names", names.length) });
  byId("import-cancel").hidden = Boolean(state.inherited);
  byId("import-replace").hidden = !hasList;
  byId("import-add").textContent = hasList ? t("Add to the list") : t("Use this list");
  byId("import-add").disabled = byId("import-replace").disabled = !isRead || choices.hasQuestions || !isUsable(choices.answer);
  fill(byId("import-status"), reading.trouble());
  // While the list is read again, the last preview stays as it is, with the choice that was just made in it.
  if (!isRead && !reading.error && choices.answer && container.hasChildNodes()) return;
  const focus = container.contains(document.activeElement) && document.activeElement.id;
  fill(container, isRead && preview(choices, state.people, reread));
  if (focus) byId(focus)?.focus({ preventScroll: true });
}

function reread() {
  draft.isTouched = true;
  read();
}

// What was said of the columns holds while the first line stays. Otherwise it is recalled where it still fits.
function takeText(text) {
  const firstLine = (whole) => whole.trim().split(/[\r\n]/, 1)[0];
  if (firstLine(text) === firstLine(draft.text)) draft.choices.doubts.clear();
  else draft.choices = new Choices(draft.choices.kept);
  Object.assign(draft, { text, isRead: false, isTouched: true });
  reading.clear();
  readSoon();
  renderImport();
}

async function openFile(file) {
  const refuse = (text) => {
    open({});
    reading.refuse("people", text);
  };
  const text = await readText(file);
  if (text === undefined) return refuse(phrase("This page cannot open that file. Open it in your spreadsheet, select the cells with the people, copy them, and paste them into the box above."));
  if (!isBackup(text)) return open({ fileName: file.name, text });
  const restored = await readBackup(text);
  if (!restored) return refuse(phrase("That backup is damaged, or was made by a newer version of the page."));
  if (!isEmpty() && !confirm(t("Replace the list and the draw on this device with those of the backup?"))) return;
  end();
  exchange(restored, { text: phrase("The backup is restored."), place: "draw" });
  byId("draw-outcome").focus();
}

// leave ends the import by a button, and returns to the list.
const leave = (action) => (event) => {
  ignoreSecondTap(event);
  action();
  renderImport();
  byId("draw-count").focus();
};

field.addEventListener("input", () => takeText(field.value));
picker.addEventListener("change", () => {
  const [file] = picker.files;
  picker.value = "";
  if (file) openFile(file);
});
// The field for one name would run the lines of a paste together.
byId("draw-newcomer").addEventListener("paste", (event) => {
  const text = event.clipboardData.getData("text/plain");
  if (!/[\t\r\n]/.test(text.trim())) return;
  event.preventDefault();
  open({ text });
});
onClick("draw-paste", () => open({}));
onClick("draw-open", () => picker.click());
onClick("import-last", () => open({ text: state.imported.text }));
onClick("import-split", () => {
  takeText((field.value = splitNames(draft.text).join("\n")));
  byId("import-title").focus();
});
onClick("import-cancel", leave(end));
onClick("import-replace", leave(() => accept(false)));
onClick("import-add", leave(() => accept(true)));
// The import of an inherited list is under way for just as long as the state has one.
onChange(() => {
  if (draft && Boolean(state.inherited) !== Boolean(draft.isInherited)) end();
  if (state.inherited && !draft) begin({ text: state.inherited.text, isInherited: true }, state.inherited.keys);
});
