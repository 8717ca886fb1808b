// The list of people in the Draw view: adding somebody by name, and a row for each person.

import { button, byId, el, fill, ignoreSecondTap, onClick, onSubmit, showError } from "./dom.js";
import { change, state } from "./draw-state.js";
import { listed, phrase, t } from "./language.js";
import { households, keyOf, merge, present, splitNames, takingPart } from "./people.js";
import { editPerson, nameTaken } from "./person.js";

const form = byId("draw-adding");
const field = form.elements.newcomer;
let refusal; // of the name in the field
let rendered; // the people whose rows are in the page, and their language

// describe returns a function that shows one of some people: an initial in their household's colour, and their rules.
export function describe(people, whenPlain) {
  const goldenAngle = 137.5; // degrees; it keeps any number of hues apart
  const hues = new Map(households(people).map((name, i) => [keyOf(name), 250 + i * goldenAngle]));
  const letters = new Intl.Segmenter();
  return ({ name, groups = [], exclude = [], only = [], within = [], wish, shown = [] }) => {
    const initial = el("span.initial", { "aria-hidden": "true" }, letters.segment(name).containing(0)?.segment);
    if (groups.length > 0) {
      initial.classList.add("housed");
      initial.style.setProperty("--hue", hues.get(keyOf(groups[0])));
    }
    const facts = [
      exclude.length > 0 && t("Must not draw: %s", listed(exclude)),
      only.length > 0 && t("May draw only: %s", listed(only)),
      within.length > 0 && t("Draws within: %s", listed([within].flat())),
      wish && t("Wish: %s", wish),
      ...shown,
    ].filter(Boolean);
    if (facts.length + groups.length === 0 && whenPlain) facts.push(whenPlain);
    return [initial, el("span.about",
      el("span", el("b", name), groups.map((group) => [" ", el("span.household", group)])),
      facts.map((fact) => el("small", fact)))];
  };
}

export function renderList() {
  byId("draw-example").hidden = state.people.length > 0 || Boolean(state.draw);
  showError(form, refusal);
  // A long list is slow to lay out, and most changes, such as opening an envelope, leave it as it is.
  const language = document.documentElement.lang;
  if (rendered?.people !== state.people || rendered.language !== language) renderRows(state.people);
  rendered = { people: state.people, language };
}

function renderRows(people) {
  const details = describe(people, t("Add rules or a wish…"));
  const count = present(people).length;
  fill(byId("draw-count"), count > 0 ? t("%d people", count) : t("Who takes part?"));
  fill(byId("draw-people"), people.map((person, index) => {
    const edit = () => editPerson(index, () => focusRow(index, ".person"));
    return el(person.isOut ? "li.out" : "li", button(".person", details(person), edit, { "aria-haspopup": "dialog" }), toggle(person, index));
  }));
  byId("draw-forget").hidden = count === people.length;
}

const focusRow = (index, selector) => byId("draw-people").children[index]?.querySelector(selector).focus({ preventScroll: true });

// A person who is left out keeps their row, so that no other moves under the finger.
function toggle({ name, isOut }, index) {
  const flip = (event) => {
    ignoreSecondTap(event);
    change({ people: state.people.with(index, { ...state.people[index], isOut: !isOut }) });
    focusRow(index, ".toggle");
  };
  return button(".toggle", isOut ? t("Put back") : "✕", flip, { "aria-label": isOut ? t("Put %s back", name) : t("Leave %s out", name) });
}

// addTyped adds the people whose names are in the field, if there are any. It returns false if a name is refused.
export function addTyped() {
  const typed = field.value.replace(/\s+/g, " ").trim();
  if (typed === "") return true;
  const parts = splitNames(typed);
  const names = parts.length > 1 && confirm(t("Add “%s” as %d people? Otherwise it is one name.", typed, parts.length)) ? parts : [typed];
  const newcomers = names.map((name) => ({ name, isOut: false }));
  const keys = [...present(state.people), ...newcomers].map(({ name }) => keyOf(name));
  if (new Set(keys).size < keys.length) {
    showError(form, (refusal = { field: field.name, text: nameTaken }));
    field.focus();
    return false;
  }
  field.value = "";
  change({ people: merge(state.people, newcomers) }); // which puts back somebody who was left out
  return true;
}

onSubmit(form, () => {
  addTyped();
  field.focus({ preventScroll: true });
  form.scrollIntoView({ block: "nearest" });
});
field.addEventListener("input", () => showError(form, (refusal = undefined)));

onClick("draw-forget", () => {
  const remaining = present(state.people);
  const people = takingPart(state.people).map((person, i) => ({ ...person, drawnAs: remaining[i].drawnAs }));
  change({ people }, { text: phrase("Those left out are off the list."), place: "list" });
  byId("draw-count").focus({ preventScroll: true });
});

onClick("draw-example", () => {
  const [first, second] = [[t("Okafor")], [t("Chen")]];
  const people = [
    { name: t("Amara"), groups: first, wish: t("a novel") },
    { name: t("Chidi"), groups: first, exclude: [t("Mei")], wish: t("warm socks") },
    { name: t("Mei"), groups: second, wish: t("green tea") },
    { name: t("Wei"), groups: second },
    { name: t("Sofia"), exclude: [t("Amara")] },
    { name: t("Tom") },
  ];
  change({ people }, { text: phrase("This is an example."), place: "list" });
  byId("draw-count").focus({ preventScroll: true });
});
