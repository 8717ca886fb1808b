// Derange. The field is n, and the count and the jars are asked anew whenever that changes.

import { remember } from "./address.js";
import { button, byId, copy, debounced, download, el, fill, onClick, onSubmit, showError } from "./dom.js";
import { phrase, t, together } from "./language.js";
import { Query } from "./query.js";

const form = byId("derange-form");
const field = byId("derange-n");
const jars = byId("derange-jars");
const counted = new Query(() => {
  if (counted.error?.code === "limit" && counted.error.field === "n" && !rounded) count({ approx: true });
  renderCount();
  if (!shuffled.answer) renderJars(); // which may still be those of the last number
});
const shuffled = new Query(renderJars);
const readSoon = debounced(read);
const maxJars = 60;
const maxDigits = 120; // a longer count is shown by its ends

let typed; // what the field held when it was last read
let n; // the service's reading of that, as text, since it may be past 2^53
let rounded; // whether the count is too long to be worked out in full

export function show(query) {
  const asked = query.get("n") ?? typed ?? "10";
  if (asked === typed && !counted.error) remember("derange", { n: typed });
  else enter(asked);
}

function enter(text) {
  field.value = text;
  read();
}

function read() {
  readSoon.cancel();
  typed = field.value.trim();
  remember("derange", { n: typed });
  for (const query of [counted, shuffled]) query.clear();
  if (typed === "") return render();
  counted.ask("page/read", { number: typed }, ({ number }) => {
    n = number;
    if (n.includes("..")) return counted.refuse("n", phrase("Type one number, not a range."));
    count();
    shuffle();
  });
}

function count({ approx } = {}) {
  rounded = approx;
  counted.ask("derange/count", { n, approx });
}

function shuffle() {
  shuffled.ask("derange/random", { n }, ({ arrangement }) => {
    if (!matchMedia("(prefers-reduced-motion: reduce)").matches) requestAnimationFrame(() => arrangement.slice(0, maxJars).forEach(toss));
  });
}

export function render() {
  renderCount();
  renderJars();
}

const grouped = (digits) => BigInt(digits).toLocaleString("en");
// A number that is too long for a line breaks after a comma, and never inside a group.
const breakable = (digits) => grouped(digits).split(/(?<=,)/).map((group) => [group, el("wbr")]);

function renderCount() {
  const { answer } = counted;
  showError(form, counted.refusal);
  byId("derange-take").hidden = !answer?.count;
  if (!answer) return fill(byId("derange-count"), counted.status() ?? el("p.help", typed === "" ? t("Type a number.") : t("No answer yet.")));
  const digits = answer.count?.length ?? BigInt(answer.digits);
  fill(byId("derange-count"),
    el("p.help", t("%s balls have", grouped(n))),
    figure(answer),
    el("p.help", digits > 6 ? t("derangements, a number of %d digits", digits) : answer.count === "1" ? t("derangement") : t("derangements")));
}

function figure({ count, approx }) {
  if (approx) {
    const [figures, power] = approx.split("e+");
    return el("p.count.long", `≈ ${figures} × `, el("span.power", "10", el("span.unseen", ` ${t("to the power")} `), el("sup", breakable(power))));
  }
  if (count.length > maxDigits) return el("p.count.long", count.slice(0, 20), el("span.gap", " … "), count.slice(-20));
  return el(count.length > 15 ? "p.count.long" : "p.count", breakable(count));
}

function renderJars() {
  const balls = shuffled.answer?.arrangement ?? [];
  const tooMany = shuffled.refusal?.code === "limit";
  byId("derange-random").hidden = balls.length === 0 && !tooMany && !shuffled.status();
  byId("derange-shuffle").hidden = tooMany;
  fill(jars, balls.slice(0, maxJars).map((ball, i) => el("li",
    el("span.unseen", t("Jar %d holds ball", i + 1), " "), el("span.jar", tint(el("span.ball", ball), ball)), tint(el("span.label", { "aria-hidden": "true" }, i + 1), i + 1))));
  jars.classList.toggle("many", balls.length > 12);
  jars.classList.toggle("long", balls.length > 999);
  fill(byId("derange-note"), shuffled.status() ?? el("p.help", tooMany ? t("That is too many balls to shuffle here.")
    : together(balls.length > maxJars && t("The first %d of %d jars.", maxJars, balls.length), t("Every derangement is exactly as likely as this one."))));
}

// tint gives a ball the colour of its own jar's label. Steps of the golden angle keep neighbours apart.
function tint(element, label) {
  element.style.setProperty("--hue", (label * 137.5 + 120) % 360);
  return element;
}

// toss moves a ball from above its own jar to the one that it is in.
function toss(ball, place) {
  const here = jars.children[place];
  if (!here) return;
  const home = jars.children[ball - 1] ?? here;
  const [x, y] = [home.offsetLeft - here.offsetLeft, home.offsetTop - here.offsetTop];
  here.querySelector(".ball").animate(
    { translate: [`${x}px ${y}px`, `${x}px ${y - 52}px`, "0 -52px", "0 0"], offset: [0, 0.2, 0.8, 1], easing: "ease-in-out" },
    { duration: 1000 });
}

fill(byId("derange-examples"), ["4", "52", "1000", "10^6", "10^18"].map((text) => button("", text.includes("^") ? text : grouped(text), () => enter(text))));
form.addEventListener("input", readSoon);
onSubmit(form, read);
onClick("derange-shuffle", shuffle);
onClick("derange-copy", () => counted.answer?.count && copy(counted.answer.count));
onClick("derange-download", () => counted.answer?.count && download(`derangements-${n}.txt`, "text/plain", counted.answer.count, "\n"));
