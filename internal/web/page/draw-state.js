// The state of the Draw view, which is plain data. It is kept on this device until it is discarded, and never in the
// address. It is replaced and never changed in place, so the state before a change is all that an undo needs.
//
//   people     the list: see people.js
//   rules      the fields of the form, under their keys in a request
//   earlier    the files of earlier draws, as {name, text}
//   draw       the draw, if one was made: see drawn.js
//   imported   the last import, as {text, choices}: see import-choices.js
//   inherited  a list that version 1 stored as text, until it has been read: see draw-upgrade.js

import { upgrade } from "./draw-upgrade.js";
import { takingPart } from "./people.js";
import { onDevice } from "./storage.js";

export const blank = {
  people: [],
  rules: { both_ways: false, no_mutual: false, single_loop: false, each: "1", seed: "" },
  earlier: [],
};

// The number is the version of the form that is stored. A backup holds the same form.
const kept = onDevice("draw 2");
const keptBefore = onDevice("draw 1");

export let state = blank;
export let isKept = true;
export let undoable; // the last change, if it can be undone, as {before, text, place}

const listeners = [];

// onChange calls a listener after each change, with true if the whole state has been exchanged for another.
export const onChange = (listener) => listeners.push(listener);

const announce = (isExchanged) => listeners.forEach((listener) => listener(isExchanged));

export const isEmpty = () => !state.draw && !state.inherited && state.people.length + state.earlier.length === 0;

function store(next, undo) {
  undoable = undo && { before: state, ...undo };
  state = next;
  isKept = kept.save(isEmpty() ? undefined : state);
}

// change replaces some parts of the state. It can be undone if undo is given, as {text, place}: a phrase that says
// what happened, and whether that is shown by the "list" or by the "draw".
export function change(parts, undo) {
  store({ ...state, ...parts }, undo);
  announce(false);
}

export function exchange(next, undo) {
  store(next, undo);
  announce(true);
}

export function discard() {
  keptBefore.save(undefined);
  exchange(blank);
}

export function load() {
  const [stored, old] = [kept.load(), keptBefore.load()];
  [state, undoable] = [stored ?? blank, undefined];
  if (!stored && old) {
    store(upgrade(old, blank));
    if (isKept) keptBefore.save(undefined);
  }
  announce(true);
}

// request gives the keys of a request for a draw among the people of a state.
export function request({ people, rules, earlier }) {
  return {
    people: takingPart(people),
    avoid: earlier.map(({ text }) => text),
    ...rules,
    each: rules.each.trim() || "1",
    seed: rules.seed || undefined,
  };
}

// basis gives the parts of the state from which a draw is made.
export const basis = ({ people, rules, earlier }) => ({ people, rules, earlier });

// isCurrent reports whether the draw was made from the list and the rules as they are now.
export function isCurrent() {
  if (state.inherited) return state.inherited.wasCurrent;
  return Boolean(state.draw?.basis) && JSON.stringify(request(state.draw.basis)) === JSON.stringify(request(state));
}

// Another tab may have changed the draw, and this one must not then store the old one over it.
addEventListener("storage", ({ key }) => key === kept.key && load());
addEventListener("beforeunload", (event) => !isKept && state.draw && event.preventDefault());
