// What the user says about a list that is being imported, and how that becomes the keys of a request to draw/show.
//
// The choices outlast the import, so that next week's export of the same form asks nothing twice. They are plain
// data, {columns, lines}: the role of each column by its identity, and "skip" or "include" for each line by its name.
// Both are lists of [key, value], because a heading may be any text, even "__proto__".

import { phrase } from "./language.js";
import { indexOfName, keyOf } from "./people.js";

export const roles = {
  name: { title: phrase("Name"), key: "name_column" },
  group: { title: phrase("Household"), key: "group_column" },
  exclude: { title: phrase("Must not draw"), key: "exclude_column" },
  show: { title: phrase("In the envelope"), key: "show_column" },
  only: { title: phrase("May draw only"), key: "only_column" },
  within: { title: phrase("Draws within"), key: "within" },
  ignore: { title: phrase("Ignore"), key: "ignore_column" },
};

// A column is known again by its heading or, if it has none, by its place in a table of the same width.
const identity = ({ heading, number }, columns) => (heading ? `heading ${keyOf(heading)}` : `${number} of ${columns.length}`);

// Choices holds what has been said of one list. Its answer is the service's last, which the choices refer to.
export class Choices {
  answer;
  doubts = new Map(); // each doubted line by its name; it stays when it is settled, so that the user can think again
  #keys;
  #roles = new Map(); // by the number of the column
  #undecided = new Set(); // the numbers of the columns about which the service has asked
  #earlierRoles;
  #verdicts;
  #recalledFor; // the line of the header for which the earlier roles have been looked up

  constructor({ columns, lines } = {}, keys = {}) {
    this.#earlierRoles = new Map(columns);
    this.#verdicts = new Map(lines);
    this.#keys = keys;
  }

  get keys() {
    const settled = (verdict) => [...this.doubts.keys()].filter((name) => this.verdictOn(name) === verdict);
    return { ...this.#keys, skip: settled("skip"), include: settled("include") };
  }

  // kept gives the choices as plain data, for the next import.
  get kept() {
    const columns = this.answer?.columns ?? [];
    const named = new Set(Object.values(roles).flatMap(({ key }) => this.#keys[key] ?? []));
    const chosen = columns.filter(({ number }) => named.has(number));
    const all = new Map([...this.#earlierRoles, ...chosen.map((column) => [identity(column, columns), this.roleOf(column)])]);
    return { columns: [...all], lines: [...this.#verdicts] };
  }

  // hasHeader is undefined while neither the service nor the user has said.
  get hasHeader() {
    const { header_line, refused } = this.answer;
    if (this.#keys.no_header !== undefined) return !this.#keys.no_header;
    return !header_line && ["name_column", "no_header"].includes(refused?.field) ? undefined : Boolean(header_line);
  }

  set hasHeader(value) {
    this.#keys = { ...this.#keys, no_header: !value };
    this.#undecided.clear();
    this.doubts.clear();
  }

  get hasQuestions() {
    return this.hasHeader === undefined || this.answer.columns.some((column) => !this.roleOf(column)) ||
      [...this.doubts.keys()].some((name) => !this.verdictOn(name));
  }

  // roleOf is undefined for a column that waits for a role. A wish is one of the things that an envelope shows.
  roleOf({ number, roles: [role] }) {
    return this.#roles.get(number) ?? (role === "wish" ? "show" : role) ?? (this.#undecided.has(number) ? undefined : "ignore");
  }

  // setRole gives a column a role. A key such as group_column replaces the columns that the service would find by
  // itself, so each key must list those too. A role that no column has gets no key, because with one the service would
  // stop asking about the columns that might have it.
  setRole(number, role) {
    const { columns } = this.answer;
    this.#roles.set(number, role);
    this.#keys = { ...this.#keys };
    for (const [name, { key }] of Object.entries(roles)) {
      const isFound = (column) => column.roles.includes(name);
      const given = columns.filter((column) => (this.#roles.has(column.number) ? this.roleOf(column) === name : isFound(column)));
      const isNeeded = given.length > 0 || key in this.#keys || columns.some(isFound);
      if (isNeeded) this.#keys[key] = given.map((column) => column.number);
    }
    this.doubts.clear(); // the lines may now have other names
  }

  verdictOn(name) {
    return this.#verdicts.get(keyOf(name));
  }

  setVerdict(name, verdict) {
    this.#verdicts.set(keyOf(name), verdict);
  }

  // take records an answer, and applies the earlier choices that fit it. If that changes the keys, the list must be
  // read again. people are those on the list already. otherRole may give a column a role, ahead of an earlier choice.
  take(answer, people, otherRole) {
    const { columns, header_line = 0, doubted = [] } = (this.answer = answer);
    // If two columns might be households, the service stops asking once either is. The user must still decide the other.
    for (const { number, undecided } of columns) if (undecided) this.#undecided.add(number);
    if (this.hasHeader === undefined) {
      const wasHeading = (cell) => this.#earlierRoles.get(identity({ heading: cell })) === "name";
      const wasPerson = (column) => this.#earlierRoles.get(identity(column, columns)) === "name" &&
        indexOfName(people, column.sample[0] ?? "") >= 0;
      const isHeaded = columns.some(({ sample }) => sample.some(wasHeading));
      if (isHeaded || columns.some(wasPerson)) {
        this.hasHeader = isHeaded;
        return;
      }
    }
    if (this.#recalledFor !== header_line) {
      this.#recalledFor = header_line;
      const recalled = columns.filter(({ number }) => !this.#roles.has(number))
        .map((column) => [column.number, otherRole(column) ?? this.#earlierRoles.get(identity(column, columns))])
        .filter(([, role]) => role);
      for (const [number, role] of recalled) this.setRole(number, role);
      if (recalled.length > 0) return;
    }
    if (this.hasHeader !== undefined) for (const doubt of doubted) this.doubts.set(doubt.name, doubt);
  }
}
