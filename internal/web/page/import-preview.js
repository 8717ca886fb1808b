// The preview of an import: the questions that the service has about a list, and the people as it has read them.

import { el } from "./dom.js";
import { roles } from "./import-choices.js";
import { explain, listed, said, sentence, t } from "./language.js";
import { describe } from "./people-list.js";
import { keyOf } from "./people.js";

// isUsable reports whether the people of an answer are all the people of the list. A rule that names somebody unknown
// does not stand in the way: they may be on the list that these people join, and the rule is easier to mend there.
export const isUsable = ({ people, refused }) =>
  people.length > 0 && (!refused || (refused.code === "unknown" && refused.field === "people"));

// preview shows the answer that choices hold, beside the people who are listed already. After the user has changed a
// choice, it calls changed.
export function preview(choices, alreadyListed, changed) {
  const { columns, people, skipped, refused, notes = [] } = choices.answer;
  const details = describe(people);
  const keys = new Set(alreadyListed.map(({ name }) => keyOf(name)));
  const known = people.map(({ name }) => name).filter((name) => keys.has(keyOf(name)));
  const remarks = [
    ...skipped.filter(({ line }) => ![...choices.doubts.values()].some((doubt) => doubt.line === line))
      .map(({ line, text, reason }) => t("Line %d is skipped (%s): %s", line, said(reason), text)),
    ...notes.map(sentence),
    known.length > 0 && t("Already on the list, and not added twice: %s. If that is somebody else, add a surname or an initial.", listed(known)),
  ].filter(Boolean);
  return [
    refused && !choices.hasQuestions && problem(choices.answer),
    columns.length > 0 && firstLine(choices, changed),
    columns.length > 1 && columnPicker(choices, changed),
    [...choices.doubts.values()].sort((a, b) => a.line - b.line).map((doubt) => doubtedLine(doubt, choices, changed)),
    el("ul.notes", remarks.map((remark) => el("li", remark))),
    people.length > 0 && el("h3", t("%d people, as read", people.length)),
    el("ul.people", people.map((person) => el("li", el("div.person", details(person))))),
  ];
}

function problem(answer) {
  if (isUsable(answer)) return el("p.notes", { role: "status" }, sentence(answer.refused.error));
  const text = answer.refused.field === "name_column" ? t("Say below which column has the names.") : explain(answer.refused);
  return el("p.error", { role: "alert" }, text);
}

// either is a choice between two options, each [value, text]. It stands out until it has been made.
function either(id, question, value, options, choose) {
  const option = ([own, text]) => el("label",
    el("input", { type: "radio", name: id, id: `${id}-${own}`, checked: value === own, change: () => choose(own) }),
    el("span", text));
  return el(`fieldset.field.either${value === undefined ? ".question" : ""}`, el("legend", question), el("div.segments", options.map(option)));
}

const firstLine = (choices, changed) =>
  either("import-header", t("The list begins with"), choices.hasHeader, [[true, t("headings")], [false, t("a person")]], (value) => {
    choices.hasHeader = value;
    changed();
  });

function doubtedLine({ line, text, name, reason }, choices, changed) {
  const question = [t("Line %d: %s", line, text), el("small", sentence(reason))];
  return either(`import-line-${line}`, question, choices.verdictOn(name), [["skip", t("not a person")], ["include", t("a person")]], (verdict) => {
    choices.setVerdict(name, verdict);
    changed();
  });
}

function columnPicker(choices, changed) {
  const filled = choices.answer.columns.filter(({ heading, sample }) => heading || sample.length > 0);
  return el("div.picker", filled.map((column) => {
    const { number, heading, sample } = column;
    const role = choices.roleOf(column);
    const choose = ({ target }) => {
      choices.setRole(number, target.value);
      changed();
    };
    return el(role ? "label" : "label.question",
      el("span", el("b", heading || t("Column %d", number)), " ", el("small", sample.join(", "))),
      el("select", { id: `import-column-${number}`, change: choose },
        !role && el("option", { value: "", disabled: true, selected: true }, t("Choose…")),
        Object.entries(roles).map(([name, { title }]) => el("option", { value: name, selected: name === role }, t(title)))),
      !role && el("span.help", t("This column looks like a rule. Is it one?")));
  }));
}
