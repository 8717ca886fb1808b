// A draw that has been made: passing its envelopes round, sending them by link, and giving it all away.
//
// A draw is {basis, envelopes, csv, seed, uniform, notes, mended, byLink, turn, mustAsk}. An envelope is {giver, receivers}, and
// whether it is seen, sent, or changed by a mending. While mustAsk is set, the organiser has not yet said whether they
// want to know whose envelopes have changed.

import { saveBackup } from "./backup.js";
import { button, byId, copy, download, el, fill, ignoreSecondTap, onClick } from "./dom.js";
import { change, onChange, state } from "./draw-state.js";
import { readDetail, renderEnvelope } from "./envelope.js";
import { listed, t } from "./language.js";
import { Query } from "./query.js";

const linking = new Query(renderDrawn);
let linksAsked; // the request that linking answers, as JSON
let exposed; // the one secret on show: "envelope", "pairs", "changes" or none

// drawFrom makes a draw of the service's answer. One that mends another keeps the marks of unchanged envelopes.
export function drawFrom(basis, { pairs, details = {}, csv, seed, uniform, notes }, mended) {
  const before = new Map(mended?.envelopes.map((envelope) => [envelope.giver, envelope]));
  let mustAsk = Boolean(mended?.mustAsk);
  const envelopes = [...Map.groupBy(pairs, (pair) => pair.giver)].map(([giver, own]) => {
    const receivers = own.map(({ receiver: name }) => ({ name, details: Object.hasOwn(details, name) ? details[name] : [] }));
    const old = before.get(giver);
    if (old && contents(old.receivers) === contents(receivers)) return { ...old, receivers };
    mustAsk = Boolean(mended);
    return { giver, receivers, changed: Boolean(mended) };
  });
  const turn = nextTurn(envelopes, -1);
  return { basis, envelopes, csv, seed, uniform, notes, mended: Boolean(mended), byLink: Boolean(mended?.byLink), turn, mustAsk };
}

// contents is the same for envelopes that say the same, in whatever order.
const contents = (receivers) =>
  JSON.stringify(receivers.map(({ name, details }) => JSON.stringify([name, details.map(readDetail).sort()])).sort());

// nextTurn gives the next envelope that has not been seen, or -1. Those that were changed come first.
function nextTurn(envelopes, turn) {
  const waiting = [...envelopes.keys()].filter((i) => !envelopes[i].seen);
  return waiting.find((i) => envelopes[i].changed && !envelopes[i].sent) ?? waiting.find((i) => i > turn) ?? waiting[0] ?? -1;
}

export function conceal() {
  expose(undefined);
}

function expose(secret) {
  exposed = secret;
  renderDrawn();
}

// update changes parts of the draw, and leaves on show only the secret that is given.
function update(parts, secret) {
  exposed = secret;
  change({ draw: { ...state.draw, ...parts } });
}

const marked = (index, mark) => state.draw.envelopes.with(index, { ...state.draw.envelopes[index], [mark]: true });

export function renderDrawn() {
  const { draw } = state;
  // Even the ticks and the order of turns would tell whose envelopes have changed, so they wait for the answer.
  const way = draw && !draw.mustAsk && (draw.byLink ? "links" : "round");
  byId("draw-drawn").hidden = !draw;
  byId("draw-asking").hidden = !draw?.mustAsk;
  byId("draw-way").hidden = !way;
  byId("draw-way").elements.way.value = way;
  byId("draw-round").hidden = way !== "round";
  byId("draw-sending").hidden = way !== "links";
  byId("draw-show").ariaExpanded = exposed === "pairs";
  fill(byId("draw-pairs"), exposed === "pairs" && pairs(draw));
  // Who must be told hints at who drew whom, so it is out of sight once the device goes round.
  fill(byId("draw-told"), way && draw.mended && (way === "links" || exposed === "changes") && whomToTell(draw));
  if (way === "round") renderRound(draw);
  else ["draw-envelope", "draw-givers"].forEach((id) => fill(byId(id)));
  if (way === "links") renderLinks(draw);
  else fill(byId("draw-links"));
}

function whomToTell({ envelopes }) {
  const givers = envelopes.filter(({ changed, seen, sent }) => changed && !seen && !sent).map(({ giver }) => giver);
  return givers.length > 0 && t("These must be told: %s.", listed(givers));
}

const marks = ({ seen, sent }) => (seen || sent ? ".done" : "");

function renderRound({ envelopes, turn }) {
  const container = byId("draw-envelope");
  const goTo = (i) => {
    update({ turn: i });
    container.focus();
  };
  fill(byId("draw-givers"), envelopes.map((envelope, i) =>
    button(marks(envelope), envelope.giver, () => goTo(i), { "aria-current": i === turn && "true" })));
  const envelope = envelopes[turn];
  if (!envelope) return fill(container, el("div.envelope", el("p.name", t("That was everyone"))), el("div.below"));
  renderEnvelope(container, envelope, {
    caption: t("Envelope %d of %d, only for", turn + 1, envelopes.length),
    isOpen: exposed === "envelope",
    closeText: t("Hide and pass on"),
    open() {
      const isUsed = envelope.seen || envelope.sent;
      if (isUsed && !confirm(t("This envelope has been opened or sent before. Open it only if you are %s.", envelope.giver))) return;
      update({ envelopes: marked(turn, "seen") }, "envelope");
    },
    close: () => update({ turn: nextTurn(envelopes, turn) }),
  });
}

// askForLinks has the service write a link for each envelope as it is, whatever has become of the list: the draw is
// mended under no rules, which changes no pair. The links are fetched ahead, because Safari lets a page copy or
// share only at the moment of a tap.
function askForLinks(draw) {
  const { envelopes, seed } = draw;
  const details = new Map(envelopes.flatMap(({ receivers }) => receivers.map(({ name, details }) => [name, details])));
  const body = {
    people: envelopes.map(({ giver }) => ({ name: giver, shown: details.get(giver) })),
    keep: { pairs: pairsOf(draw) },
    each: envelopes[0].receivers.length,
    seed,
    links: location.href.split("#")[0],
    all_links: true,
  };
  if (linksAsked === JSON.stringify(body)) return;
  linksAsked = JSON.stringify(body);
  linking.ask("draw", body);
}

export const pairsOf = ({ envelopes }) =>
  envelopes.flatMap(({ giver, receivers }) => receivers.map(({ name }) => ({ giver, receiver: name })));

function renderLinks(draw) {
  const { envelopes } = draw;
  askForLinks(draw);
  const sent = envelopes.filter((envelope) => marks(envelope)).length;
  const links = new Map(linking.answer?.links?.map(({ giver, link }) => [giver, link]));
  byId("draw-local").hidden = !/^(localhost|127\.|\[::1\])/.test(location.hostname);
  fill(byId("draw-sent"), t("%d of %d sent", sent, envelopes.length));
  Object.assign(byId("draw-progress"), { max: envelopes.length, value: sent });
  fill(byId("draw-linking"), linking.trouble());
  fill(byId("draw-links"), envelopes.map((envelope, i) => linkRow(envelope, i, links.get(envelope.giver))));
}

// A link is never shown, or made one to click, so that the organiser does not open it by accident.
function linkRow(envelope, index, link) {
  const { giver, receivers } = envelope;
  const handOver = (text, label, deliver) => button("", text, async ({ currentTarget }) => {
    const place = [...currentTarget.parentElement.children].indexOf(currentTarget);
    // The draw may have been changed, in another tab, while the link was being shared.
    if (!(await deliver()) || state.draw?.envelopes[index]?.receivers !== receivers) return;
    update({ envelopes: marked(index, "sent") });
    byId("draw-links").children[index]?.children[place].focus();
  }, { "aria-label": label, disabled: !link });
  const share = () => navigator.share({ text: t("%s, here is your envelope.", giver), url: link }).then(() => true, () => false);
  return el("li",
    el(`span${marks(envelope)}`, giver, marks(envelope) && el("span.unseen", " ", t("(sent)"))),
    handOver(t("Copy link"), t("Copy the link for %s", giver), () => copy(link)),
    "share" in navigator && handOver(t("Share"), t("Share the link for %s", giver), share));
}

function pairs(draw) {
  const row = (tag, ...cells) => el("tr", cells.map((cell) => el(tag, cell)));
  return [
    el("table.pairs",
      el("thead", row("th", t("Giver"), t("Receiver"))),
      el("tbody", pairsOf(draw).map(({ giver, receiver }) => row("td", giver, receiver)))),
    !draw.mended && el("p.help", t("The seed %s repeats this draw.", draw.seed)),
  ];
}

function answerWith(event, parts, secret) {
  ignoreSecondTap(event);
  update({ ...parts, mustAsk: false }, secret);
  byId("draw-outcome").focus({ preventScroll: true });
}

onClick("draw-tell-changed", (event) => answerWith(event, {}, "changes"));
// This takes the marks off every envelope, so that nothing tells which had changed.
onClick("draw-tell-all", (event) => {
  const envelopes = state.draw.envelopes.map(({ giver, receivers }) => ({ giver, receivers }));
  answerWith(event, { envelopes, turn: 0 });
});
onClick("draw-show", () => {
  const wanted = exposed !== "pairs";
  conceal();
  if (wanted && confirm(t("This gives away whom everyone drew. Show all pairs?"))) expose("pairs");
});
onClick("draw-download", () => {
  conceal();
  if (!confirm(t("The file gives away whom everyone drew. Download it?"))) return;
  // Without the byte-order mark, Excel would garble any name that is not ASCII.
  download(`draw-${new Date().getFullYear()}.csv`, "text/csv", "\ufeff", state.draw.csv);
});
onClick("draw-backup", () => {
  conceal();
  // The text of the last import may have private columns that the draw does not use.
  saveBackup({ ...state, imported: { choices: state.imported?.choices } });
});
byId("draw-way").addEventListener("input", ({ target }) => update({ byLink: target.value === "links" }));
onChange((isExchanged) => isExchanged && (exposed = undefined));
