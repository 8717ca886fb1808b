// The router. A view has show, which takes up an address, and render, which makes the
// page match the view's state. One that holds a secret also has conceal, and one whose
// work is of no use once the user has gone elsewhere has leave.

import { complain, readAddress } from "./address.js";
import * as derange from "./derange.js";
import { byId, onClick } from "./dom.js";
import * as draw from "./draw.js";
import * as envelope from "./envelope.js";
import { switchLanguage, t, translate } from "./language.js";
import * as play from "./play.js";
import * as solve from "./solve.js";
import * as sheet from "./worksheet.js";

const views = { solve, play, sheet, derange, draw, envelope };
let current;

const conceal = () => views[current]?.conceal?.();

function route() {
  conceal();
  views[current]?.leave?.();
  const [asked, query] = readAddress();
  current = Object.hasOwn(views, asked) ? asked : "solve";
  complain(asked !== "" && asked !== current && t("This link is cut short or damaged."));
  for (const name of Object.keys(views)) byId(name).hidden = name !== current;
  for (const link of document.querySelectorAll("nav a")) link.ariaCurrent = link.hash === `#${byId(current).dataset.under ?? current}` ? "page" : null;
  views[current].show(new URLSearchParams(query));
  render();
}

function render() {
  document.title = `${byId(current).querySelector("h1").textContent} · reckon`;
  views[current].render();
}

addEventListener("hashchange", () => {
  route();
  byId(current).querySelector("h1").focus({ preventScroll: true });
});
// The address is also the id of a view, which the browser would scroll to.
for (const event of ["hashchange", "load"]) addEventListener(event, () => scrollTo(0, 0));
// A device that is put down, or handed on, shows no secret when it is next looked at.
addEventListener("pagehide", conceal);
document.addEventListener("visibilitychange", conceal);
onClick("language", () => {
  switchLanguage();
  complain();
  render();
});
translate();
route();
byId("unloaded").remove();
