// What all views share. Text reaches the page only as text nodes, never as markup.

import { explain, t } from "./language.js";

export const byId = (id) => document.getElementById(id);

export const onClick = (id, action) => byId(id).addEventListener("click", action);

// ignoreSecondTap is for a click that changes what lies under the finger. If the click turns out to be the first of
// a double tap, the second does nothing.
export function ignoreSecondTap(first) {
  const [pause, reach] = [500, 24]; // ms and pixels
  const time = Date.now();
  const ignore = (second) => {
    const isNear = Math.hypot(second.clientX - first.clientX, second.clientY - first.clientY) < reach;
    if (second.detail === 0 || !isNear || Date.now() - time > pause) return; // a key gives a click with no detail
    second.preventDefault();
    second.stopPropagation();
  };
  addEventListener("click", ignore, { capture: true, once: true });
}

export function onSubmit(form, action) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    action();
  });
}

// el("p.help", {id: "x"}, "text", child) builds an element. The attributes may be left out, and a
// function among them listens to that event. Attributes and children that are false are skipped.
export function el(selector, ...parts) {
  const [tag, ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (classes.length) element.className = classes.join(" ");
  if (parts[0]?.constructor === Object) {
    for (const [name, value] of Object.entries(parts.shift())) {
      if (typeof value === "function") element.addEventListener(name, value);
      else if (value !== false) element.setAttribute(name, value);
    }
  }
  return fill(element, ...parts);
}

// fill replaces an element's children. If the focus was on Stop or Try again, it passes to what takes their place.
export function fill(element, ...children) {
  const focusedStatus = document.activeElement?.closest(".status");
  const losesFocus = focusedStatus && element.contains(focusedStatus);
  element.replaceChildren(...children.flat(Infinity).filter((child) => child !== false && child !== undefined));
  if (losesFocus) (element.querySelector(".status button") ?? Object.assign(element, { tabIndex: -1 })).focus({ preventScroll: true });
  return element;
}

export const button = (classes, text, click, attributes) => el(`button${classes}`, { type: "button", click, ...attributes }, text);

export const range = (first, last) => Array.from({ length: last - first + 1 }, (_, i) => first + i);

// debounced runs an action once the typing pauses.
export function debounced(action, pause = 120) {
  let timer;
  const cancel = () => clearTimeout(timer);
  const soon = () => {
    cancel();
    timer = setTimeout(action, pause);
  };
  return Object.assign(soon, { cancel });
}

// showError puts an error beside the field at fault, or else at the end of the form. With no error it clears the last.
export function showError(form, error) {
  const id = `${form.id}-error`;
  byId(id)?.remove();
  for (const input of form.querySelectorAll("[aria-invalid]")) {
    input.removeAttribute("aria-invalid");
    describe(input, (ids) => ids.slice(1));
  }
  if (!error) return;
  const message = el("p.error", { id, role: "alert" }, explain(error));
  const input = form.elements.namedItem(error.field ?? "");
  if (!input?.closest?.(".field")) return form.append(message);
  input.setAttribute("aria-invalid", "true");
  describe(input, (ids) => [id, ...ids]);
  input.closest("details")?.setAttribute("open", "");
  (input.closest(".pair") ?? input).after(message);
}

function describe(input, change) {
  input.setAttribute("aria-describedby", change(input.getAttribute("aria-describedby")?.match(/\S+/g) ?? []).join(" "));
}

let toastTimer;

// toast says briefly what a button has done.
export function toast(text) {
  fill(byId("toast"), el("p", text));
  clearTimeout(toastTimer);
  toastTimer = setTimeout(() => fill(byId("toast")), 2500);
}

// copy reports whether the text reached the clipboard.
export async function copy(text) {
  let copied = true;
  try {
    await navigator.clipboard.writeText(text);
  } catch { // that clipboard is not there without HTTPS, as on a home network
    const put = (event) => {
      event.clipboardData.setData("text/plain", text);
      event.preventDefault();
    };
    addEventListener("copy", put);
    copied = document.execCommand("copy");
    removeEventListener("copy", put);
  }
  toast(copied ? t("Copied") : t("The browser did not allow copying."));
  return copied;
}

export function download(name, type, ...parts) {
  const href = URL.createObjectURL(new Blob(parts, { type: `${type};charset=utf-8` }));
  el("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
