import { send, unreachable } from "./backend.js";
import { button, el } from "./dom.js";
import { explain, phrase, t } from "./language.js";

const patience = 150; // ms; a quicker answer replaces the last one without a flicker
const passing = [undefined, "busy", "timeout", "cancelled", "gave_up", "internal"]; // the codes that do not blame the input
const stoppedByUser = { text: phrase("Stopped.") };

// Questions that are asked together, such as a solution and its grid, are shown in one frame unless one is slow.
const maxLag = 40; // ms
let askedTogether = [];

// A Query holds the reply to its latest question and to no other, so what is shown from it is
// never out of date. A new question hangs up on the last, which stops the work on it.
export class Query {
  answer; // the first line of the reply
  answers; // all its lines
  error; // {error, code, field, hint} from the service, or {text} from the page
  busy = false;
  #render;
  #controller;
  #again;
  #progress;

  // render is called when there is a reply, and while one is slow to come.
  constructor(render) {
    this.#render = render;
  }

  clear() {
    this.#controller?.abort();
    this.answer = this.answers = this.error = undefined;
    this.busy = false;
  }

  // ask calls then, just before render, with an answer that is still wanted. It may ask the next question.
  // With evenIfStopped, then is also given what the service had found when the user pressed Stop.
  async ask(route, body, then, { evenIfStopped } = {}) {
    this.clear();
    const { signal } = (this.#controller = new AbortController());
    this.#again = () => this.ask(route, body, then, { evenIfStopped });
    this.#progress = el("progress", { "aria-label": t("Working…") });
    this.busy = true;
    const slow = setTimeout(() => signal.aborted || this.#render(), patience);
    const coming = call(route, body, signal, (share) => (this.#progress.value = share));
    const fellows = askedTogether;
    fellows.push(coming);
    queueMicrotask(() => (askedTogether = []));
    const reply = await coming;
    if (fellows.length > 1) await Promise.race([Promise.all(fellows), new Promise((resolve) => setTimeout(resolve, maxLag))]);
    clearTimeout(slow);
    const isSalvaged = evenIfStopped && this.stopped && signal === this.#controller.signal && !reply.error;
    if (signal.aborted && !isSalvaged) return;
    if (!isSalvaged) Object.assign(this, reply, { busy: false });
    if (!reply.error) then?.(reply.answer);
    if (!this.busy) this.#render();
  }

  // refuse turns a question down without asking it, with a phrase that blames a field.
  refuse(field, text) {
    this.clear();
    this.error = { code: "invalid", field, text };
    this.#render();
  }

  // refusal is an error that blames the input, so that asking again would not help.
  get refusal() {
    return this.error && !passing.includes(this.error.code) ? this.error : undefined;
  }

  get stopped() {
    return this.error === stoppedByUser;
  }

  // status shows a wait with a way to stop it, or a passing failure with a way to try again.
  status() {
    if (this.busy) return el("div.status", this.#progress, button(".stop", t("Stop"), () => this.#stop()));
    if (!this.error || this.refusal) return undefined;
    return el("div.status", el("p.error", { role: "alert" }, explain(this.error)), button(".retry", t("Try again"), this.#again));
  }

  // trouble is status, or else the refusal, for where no form shows that.
  trouble() {
    return this.refusal ? el("p.error", { role: "alert" }, explain(this.refusal)) : this.status();
  }

  #stop() {
    this.#controller.abort("stop");
    this.clear();
    this.error = stoppedByUser;
    this.#render();
  }
}

async function call(route, body, signal, onProgress) {
  try {
    const { ok, text } = await send(route, JSON.stringify(body), signal, onProgress);
    const answers = text.split("\n").filter(Boolean).map((line) => JSON.parse(line));
    if (ok) return { answer: answers[0], answers };
    if (answers[0].error) return { error: answers[0] };
  } catch { /* the same as a reply that is not the service's */ }
  return { error: { text: unreachable } };
}
