// The way to the service on a static host: WebAssembly in workers. This takes the place of the page's own backend.js.

import { phrase } from "./language.js";

export const privacy = phrase("Names and draws never leave this device, unless you send them.");
export const unreachable = phrase("The page could not do that. It may not have loaded in full, or the device may be short of memory.");

const maxIdle = 2; // a solution and its grid are worked out side by side
// Cancelled work has this many ms to stop and send what it has found. Ending its worker is the last resort, because
// the browser lets a busy one run on for seconds, and the next request has to start another beside it.
const grace = 1000;
const maxSilence = 20_000; // ms without a byte, after which a download has failed
// WebAssembly never gives memory back, so a worker that has grown past this is ended. Others are kept, even after slow
// work, because they remember the sample of puzzles that a game's levels of difficulty come from.
const maxMemory = 192 << 20;

// The one policy that the page may have, for the two addresses below.
const scripts = globalThis.trustedTypes?.createPolicy("workers", { createScriptURL: (address) => address });
const trusted = (address) => scripts?.createScriptURL(address) ?? address;

const idle = [];
let program; // a promise of the worker's script and the compiled module
let download; // the AbortController of the latest attempt to get them

async function get(name, controller) {
  let timer;
  const expectMore = () => {
    clearTimeout(timer);
    timer = setTimeout(() => controller.abort(), maxSilence);
  };
  try {
    expectMore();
    const response = await fetch(name, { signal: controller.signal });
    if (!response.ok) throw new Error(`${name}: ${response.status}`);
    const [reader, parts] = [response.body.getReader(), []];
    for (let part; !(part = await reader.read()).done; expectMore()) parts.push(part.value);
    return parts;
  } finally {
    clearTimeout(timer);
  }
}

// The worker's script and the module are fetched once and kept, so that a later worker cannot get one of them from a
// newer version of the site. The script is kept as a blob, which also puts its workers under the page's security policy.
function load() {
  if (program) return program;
  const controller = (download = new AbortController());
  program = Promise.all([
    get("worker.js", controller).then((parts) => URL.createObjectURL(new Blob(parts, { type: "text/javascript" }))),
    get("reckon.wasm", controller).then(async (parts) => WebAssembly.compile(await new Blob(parts).arrayBuffer())),
  ]);
  const forget = () => {
    controller.abort();
    program = undefined; // the next request tries again
  };
  program.then(keepOffline, forget).catch(() => {}); // the page works without an offline copy, and the next visit makes one
  return program;
}

function start(script, module) {
  const worker = new Worker(trusted(script));
  worker.postMessage({ module });
  return worker;
}

function release(worker, isSpent) {
  if (isSpent || idle.length >= maxIdle) worker.terminate();
  else idle.push(worker);
}

// send resolves to the text of an answer or, if that is not ok, of an error. Every request has a worker to itself.
export async function send(route, body, signal, onProgress) {
  // A user who presses Stop may have seen a download hang, so Try again begins it anew. Typing on lets it run.
  signal.addEventListener("abort", () => signal.reason === "stop" && download.abort());
  const [script, module] = await load();
  signal.throwIfAborted();
  const worker = idle.pop() ?? start(script, module);
  let ending;
  let abort;
  try {
    const reply = await new Promise((resolve, reject) => {
      abort = () => {
        worker.postMessage({ cancel: true });
        ending = setTimeout(reject, grace, signal.reason);
      };
      signal.addEventListener("abort", abort);
      worker.onerror = reject;
      worker.onmessage = ({ data }) => ("share" in data ? signal.aborted || onProgress(data.share) : resolve(data));
      worker.postMessage({ route, body });
    });
    release(worker, reply.memory > maxMemory);
    return reply;
  } catch (error) {
    worker.terminate();
    throw error;
  } finally {
    signal.removeEventListener("abort", abort);
    clearTimeout(ending);
  }
}

const workers = navigator.serviceWorker; // there are none without HTTPS

function keepOffline() {
  return workers?.register(trusted("offline.js"), { updateViaCache: "none" }).then((registration) => registration.update());
}

// A new version is taken up at once if the user has not begun anything, and otherwise at the next visit.
// The browser looks for one by itself, and so may install it before the program has loaded.
if (workers?.controller) workers.addEventListener("controllerchange", () => navigator.userActivation?.hasBeenActive === false && location.reload());

load();
