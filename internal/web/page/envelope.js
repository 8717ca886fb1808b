// An envelope, and the view that opens one from a link. A receiver's name is in the page only while it is on show.

import { byId, button, el, fill, ignoreSecondTap } from "./dom.js";
import { phrase, t } from "./language.js";

// renderEnvelope shows {giver, receivers: [{name, details}]} under a caption. The button that opens it lies on it and
// the one that closes it lies below, and each leaves the focus on the envelope. So a second tap or key undoes nothing.
export function renderEnvelope(container, { giver, receivers }, { caption, isOpen, closeText, open, close }) {
  const then = (action) => (event) => {
    ignoreSecondTap(event);
    action();
    container.focus({ preventScroll: true });
  };
  fill(container, isOpen
    ? el("div.envelope.open", el("p", t("%s, you drew", giver)), receivers.map(showReceiver))
    : el("div.envelope", el("p", caption), el("p.name", giver), button(".reveal", t("Reveal"), then(open))),
  el("div.below", isOpen && button(".primary.hide", closeText, then(close))));
}

function showReceiver({ name, details = [] }) {
  return [el("p.name", name), details.map(readDetail).map(([text, isWish]) => el("p.detail", isWish ? t("Wish: %s", text) : text))];
}

// readDetail returns a line of an envelope as [text, isWish]. The heading of a wish is taken off, so that it can be
// shown in the reader's language. So is the "column_3: " that older links have for a column with no heading.
export function readDetail(detail) {
  const [, wish, text] = detail.match(/^(?:(wish|wishes|wishlist|心愿): |column_\d+: )?(.*)/is);
  return [text, Boolean(wish)];
}

let linked; // the link's envelope, or else a phrase that says why there is none
let isOpen = false;

export function show(query) {
  try {
    linked = query.get("v") > 1 ? phrase("This envelope was made by a newer version of the page. Reload while online, and open the link again.") : decode(query);
  } catch {
    linked = phrase("This link is cut short or damaged. Ask for it again.");
  }
}

// Version 1 of a link is in docs/draws.md. Its first four bytes start a stream that veils the rest.
function unveil(bytes) {
  let state = new DataView(bytes.buffer).getUint32(0);
  return bytes.slice(4).map((byte) => byte ^ ((state = Math.imul(state, 1664525) + 1013904223) >>> 24));
}

// Anybody can make a link, so only strings are taken from it.
function decode(query) {
  const bytes = Uint8Array.from(atob(query.get("d").replaceAll("-", "+").replaceAll("_", "/")), (c) => c.charCodeAt(0));
  const { giver, receivers } = JSON.parse(new TextDecoder("utf-8", { fatal: true }).decode(unveil(bytes)));
  const texts = [giver, receivers[0].name, ...receivers.flatMap(({ name, details = [] }) => [name, ...details.values()])];
  if (query.get("v") !== "1" || texts.some((text) => typeof text !== "string")) throw new TypeError();
  return { giver, receivers };
}

export function render() {
  const container = byId("envelope-linked");
  if (typeof linked === "string") return fill(container, el("p.error", { role: "alert" }, t(linked)));
  const open = () => {
    isOpen = true;
    render();
  };
  renderEnvelope(container, linked, { caption: t("An envelope, only for"), isOpen, closeText: t("Hide"), open, close: conceal });
}

export function conceal() {
  isOpen = false;
  render();
}
