// Every text that the page shows passes through here, on its way from catalogue.js.

import { catalogue } from "./catalogue.js";
import { onDevice } from "./storage.js";

const chosen = onDevice("language");
const preferred = navigator.languages.find((tag) => /^(en|zh)\b/.test(tag));
let language = chosen.load() ?? (preferred?.startsWith("zh") ? "zh" : "en");

const verbs = /%(?:\[(\d+)\])?([a-z%])/g;

// t gives the text of a format in the present language, with its values filled in.
export function t(format, ...values) {
  const entry = catalogue[format];
  const forms = typeof entry === "string" ? { zh: entry } : entry ?? {};
  const text = forms[language] ?? (Number(values[0]) === 1 ? forms.one : undefined) ?? format;
  let next = 0;
  return text.replace(verbs, (_, place, verb) => {
    if (verb === "%") return "%";
    if (place) next = place - 1;
    const value = values[next++];
    return verb === "d" && typeof value !== "string" ? value.toLocaleString("en") : value;
  });
}

// phrase marks a text that t is given later.
export const phrase = (format) => format;

// said words a message of the service, which is {id, args}. An argument is a message too, or the name of an
// {option}, or a string, such as a number or a user's own text, which is shown as it is.
export const said = (message) => (message.id ? t(message.id, ...(message.args ?? []).map(said)) : message.option ?? message);

// sentence is said, with a capital and a full stop.
export function sentence(message) {
  const worded = said(message);
  const stop = /[.?…]$/.test(worded) ? "" : language === "zh" ? "。" : ".";
  return worded[0].toUpperCase() + worded.slice(1) + stop;
}

// together joins sentences, and skips those that are false.
export const together = (...sentences) => sentences.filter(Boolean).join(language === "zh" ? "" : " ");

// explain words an error: one of the service, or one of the page's own, which has a phrase as its text.
export const explain = ({ error, hint, text }) => (text ? t(text) : together(sentence(error), hint && sentence(hint)));

export const listed = (items) => new Intl.ListFormat(language === "zh" ? "zh" : "en-GB").format(items);

let fixedTexts;

// translate words what index.html holds. Its first call must come before any view is rendered.
export function translate() {
  fixedTexts ??= [...document.body.querySelectorAll(":not([translate=no])")]
    .flatMap((element) => [...element.childNodes, ...["aria-label", "placeholder"].map((name) => element.getAttributeNode(name))])
    .filter((node) => node?.nodeValue?.trim())
    .map((node) => [node, node.nodeValue.trim()]);
  for (const [node, format] of fixedTexts) node.nodeValue = t(format);
  document.documentElement.lang = language === "zh" ? "zh-Hans" : "en";
}

export function switchLanguage() {
  language = language === "zh" ? "en" : "zh";
  chosen.save(language);
  translate();
}
