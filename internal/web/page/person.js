// The dialog in which one person is edited. Nothing reaches the list until it is confirmed.

import { byId, el, fill, ignoreSecondTap, onClick, onSubmit, showError } from "./dom.js";
import { change, onChange, state } from "./draw-state.js";
import { phrase, t } from "./language.js";
import { households, indexOfName, keyOf, replace } from "./people.js";

export const nameTaken = phrase("That name is on the list already. If these are two people, add a surname or an initial.");

const maxOffered = 24; // choices on show at once; in a longer list the others are found by searching

const dialog = byId("person");
const form = byId("person-form");
const fields = form.elements;
let editing; // {index, draft, whenClosed}

export function editPerson(index, whenClosed) {
  const person = state.people[index];
  editing = { index, draft: { ...person }, whenClosed };
  form.reset();
  showError(form);
  fields.called.value = person.name;
  fields.wish.value = person.wish ?? "";
  fields.within.value = withinText(person);
  const others = state.people.filter(({ name, isOut }) => !isOut && keyOf(name) !== keyOf(person.name)).map(({ name }) => name);
  offer("groups", households(state.people));
  offer("exclude", others);
  offer("only", others);
  offer("shown", []);
  byId("person-shown").parentElement.hidden = !person.shown?.length;
  byId("person-more").open = Boolean(person.only?.length || person.within?.length);
  fill(byId("person-title"), person.name);
  dialog.showModal();
  dialog.scrollTo(0, 0);
  byId("person-title").focus(); // a field would bring up the keyboard, over the choices
}

const withinText = ({ within = [] }) => [within].flat().join(" / ");

// offer shows the choices for one of a person's lists. What the list holds is always among them, so that an
// exclusion of somebody unknown can be seen and taken away.
function offer(key, offered) {
  const { draft } = editing;
  const all = [...Map.groupBy([...offered, ...draft[key] ?? []], keyOf).values()].map(([text]) => text);
  const isChosen = (text) => Boolean(draft[key]?.some((other) => keyOf(other) === keyOf(text)));
  const choose = (text, wanted) => {
    const rest = (draft[key] ?? []).filter((other) => keyOf(other) !== keyOf(text));
    draft[key] = wanted ? [...rest, text] : rest;
  };
  const choice = (text) => el("label",
    el("input", { type: "checkbox", checked: isChosen(text), change: ({ target }) => choose(text, target.checked) }),
    el("span", text));
  const choices = el("div.choices");
  const list = (sought) => {
    const found = all.filter((text) => keyOf(text).includes(keyOf(sought)));
    const first = new Set(found.slice(0, maxOffered));
    fill(choices, all.filter((text) => first.has(text) || isChosen(text)).map(choice),
      found.length > maxOffered && el("span.help", t("Search to find the others.")));
  };
  list("");
  const search = all.length > maxOffered && el("input", {
    placeholder: t("Search"),
    "aria-label": t("Search"),
    input: ({ target }) => list(target.value),
    keydown: (event) => event.key === "Enter" && event.preventDefault(),
  });
  fill(byId(`person-${key}`), all.length > 0 && [search, choices]);
}

function save() {
  const { index, draft } = editing;
  const name = fields.called.value.replace(/\s+/g, " ").trim();
  const isTaken = keyOf(name) !== keyOf(draft.name) && indexOfName(state.people, name) >= 0;
  if (name === "" || isTaken) {
    showError(form, { field: "called", text: isTaken ? nameTaken : phrase("A person needs a name.") });
    return fields.called.focus();
  }
  const [household, within] = [fields.household.value.trim(), fields.within.value.trim()];
  const edited = {
    ...draft,
    name,
    groups: households([draft, { groups: household ? [household] : [] }]),
    within: within === withinText(draft) ? draft.within : within.split(" / ").filter(Boolean),
    wish: fields.wish.value.trim(),
  };
  change({ people: replace(state.people, index, edited) });
  close();
}

function close() {
  dialog.close();
  editing.whenClosed();
}

onSubmit(form, save);
onClick("person-done", ignoreSecondTap);
onClick("person-cancel", (event) => {
  ignoreSecondTap(event);
  close();
});
// After a change in another tab, the person at this index may be somebody else.
onChange((isExchanged) => isExchanged && dialog.close());
// An open dialog would block the view to which the user has gone.
addEventListener("hashchange", () => dialog.close());
