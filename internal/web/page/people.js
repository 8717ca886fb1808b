// A list of people, as plain data. A person has the keys of one in a request: name, groups, exclude, only, within, wish
// and shown. One who is left out has isOut, and stays on the list so that they can be put back with all their rules.

// keyOf gives the same text for names that the user would call the same. No two people on a list have the same key:
// the field and the dialog refuse a second, and so does the service, which takes still more spellings for one name.
export const keyOf = (name) => name.normalize("NFKC").toLowerCase().replace(/\s+/g, " ").trim();

// splitNames reads one line as several names, as in "Ann, Bo, Cy". Only the user can tell that from "Lee, Ann".
export const splitNames = (line) => line.split(/[,;\t，；、]/).map((name) => name.trim()).filter(Boolean);

export const present = (people) => people.filter(({ isOut }) => !isOut);

// tidy keeps a person's keys in one order and drops the empty ones, so that equal people have equal JSON.
export function tidy({ name, groups, exclude, only, within, wish, shown }) {
  const entries = Object.entries({ name, groups, exclude, only, within, wish, shown });
  return Object.fromEntries(entries.filter(([, value]) => value?.length > 0));
}

// takingPart gives the people for a request, whose rules no longer name those who are left out.
export function takingPart(people) {
  const gone = new Set(people.filter(({ isOut }) => isOut).map(({ name }) => keyOf(name)));
  const remaining = (names) => names?.filter((name) => !gone.has(keyOf(name)));
  return present(people).map((person) => {
    const only = remaining(person.only);
    // An empty list would allow everybody. Nobody draws themselves, so their own name allows nobody.
    const isStranded = person.only?.length > 0 && only.length === 0;
    return tidy({ ...person, exclude: remaining(person.exclude), only: isStranded ? [person.name] : only });
  });
}

export const indexOfName = (people, name) => people.findIndex((person) => keyOf(person.name) === keyOf(name));

// replace puts an edited person at an index, and makes the rules of the others follow a new name. The name under which
// the draw knows the person is kept as drawnAs, until the next draw or mend.
export function replace(people, index, edited) {
  const { name, drawnAs, isOut } = people[index];
  const next = people.with(index, { ...tidy(edited), drawnAs, isOut });
  if (name === edited.name) return next;
  next[index].drawnAs ??= name;
  const follow = (names) => names?.map((other) => (keyOf(other) === keyOf(name) ? edited.name : other));
  return next.map((person) => ({ ...person, exclude: follow(person.exclude), only: follow(person.only) }));
}

// merge adds people to a list. One who is on it already keeps their households and exclusions, and stays out
// if they were left out.
export function merge(people, newcomers) {
  const merged = [...people];
  const places = new Map(people.map(({ name }, index) => [keyOf(name), index]));
  for (const newcomer of newcomers) {
    const index = places.get(keyOf(newcomer.name)) ?? merged.length;
    const known = merged[index] ?? {};
    const both = (list) => [...new Set([...known[list] ?? [], ...newcomer[list] ?? []])];
    merged[index] = { ...known, ...newcomer, groups: both("groups"), exclude: both("exclude") };
  }
  return merged;
}

// households gives the name of each household once, in the order of the list.
export function households(people) {
  return [...Map.groupBy(people.flatMap(({ groups = [] }) => groups), keyOf).values()].map(([name]) => name);
}
