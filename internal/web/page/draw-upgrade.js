// Version 1 of the stored state kept the list as text, with the keys that said how to read it:
// {form: {people, no_mutual, single_loop, each, seed}, columns, earlier, draw}.
//
// The draw is taken over at once, since its envelopes need nothing else. The text stays as state.inherited until the
// service has read it, which may take an answer from the user, because the reader now asks where it once guessed.

import { keyOf, takingPart } from "./people.js";

export function upgrade({ form: { people: text, ...rules }, columns, earlier, draw }, blank) {
  const { skip = [], ignored = [], ...keys } = columns;
  const state = { ...blank, rules: { ...blank.rules, ...rules }, earlier };
  if (text.trim() !== "") {
    state.inherited = { text, keys, skip, ignored, wasCurrent: draw?.request === summary(text, keys, rules, earlier) + [skip, ignored] };
  }
  // The notes were about the reading of the text, and were stored in English.
  if (draw) state.draw = { ...draw, request: undefined, notes: undefined };
  return state;
}

// summary is how version 1 recorded what a draw was made from, apart from who was left out and what was ignored.
function summary(text, keys, { no_mutual, single_loop, each, seed }, earlier) {
  const avoid = earlier.map((file) => file.text);
  return JSON.stringify({ people: text.trim(), ...keys, avoid, no_mutual, single_loop, each: each.trim() || undefined, seed: seed || undefined });
}

// inheritedRole gives the role in version 1 of a column that is no name and no rule. Such a column went into the
// envelopes unless it was ignored, or was part of a gradebook. The role is undefined if no draw tells which it was,
// and for a column that the reader now takes for a possible rule, so that the user is asked.
export function inheritedRole({ inherited, draw }, { number, heading, roles, undecided }) {
  const label = `${heading || `column_${number}`}: `;
  if (roles.some((role) => role !== "wish")) return undefined;
  if (inherited.ignored.includes(heading)) return "ignore";
  if (!draw || undecided) return undefined;
  const isShown = draw.envelopes.some(({ receivers }) => receivers.some(({ details }) => details.some((detail) => detail.startsWith(label))));
  if (isShown) return "show";
  return inherited.wasCurrent ? "ignore" : undefined; // the column may be newer than the draw
}

// adopt gives the parts of the state that change when the inherited text has been read as these people.
export function adopt({ inherited, rules, earlier, draw }, read) {
  const skipped = new Set(inherited.skip.map(keyOf));
  const people = read.map((person) => (skipped.has(keyOf(person.name)) ? { ...person, isOut: true } : person));
  const holds = inherited.wasCurrent && obeys(draw, takingPart(people));
  return { people, inherited: undefined, draw: holds ? { ...draw, basis: { people, rules, earlier } } : draw };
}

// obeys reports whether a draw is among just these people, and keeps to their rules. The reader may now find people
// and rules that version 1 overlooked, and the draw then needs mending.
function obeys({ envelopes }, people) {
  const byKey = new Map(people.map((person) => [keyOf(person.name), person]));
  const has = (list, text) => list.some((other) => keyOf(other) === keyOf(text));
  const allows = ({ groups = [], exclude = [], only, within = "" }, receiver) =>
    !has(exclude, receiver.name) && (!only || has(only, receiver.name)) &&
    !receiver.groups?.some((group) => has(groups, group)) && keyOf(String(within)) === keyOf(String(receiver.within ?? ""));
  return envelopes.length === people.length && envelopes.every(({ giver }) => byKey.has(keyOf(giver))) &&
    envelopes.every(({ giver, receivers }) => receivers.every(({ name }) => allows(byKey.get(keyOf(giver)), byKey.get(keyOf(name)))));
}
