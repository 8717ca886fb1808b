// The way to the service under "reckon serve". The static site has a file of its own in this one's place.

import { phrase } from "./language.js";

export const privacy = phrase("Names go only to the server of this page, which keeps none and logs none.");
export const unreachable = phrase("The server did not answer. Is “reckon serve” still running?");

const grace = 2000; // ms that stopped work has to send what it has found

// send resolves to the text of an answer or, if that is not ok, of an error. A signal with the reason "stop" asks the
// server to answer now with what it has. Any other reason hangs up.
export async function send(route, body, signal) {
  const ticket = crypto.getRandomValues(new Uint32Array(4)).join("-");
  const headers = { "Content-Type": "application/json", "X-Requested-With": "reckon", "Reckon-Messages": "ids", "Reckon-Ticket": ticket };
  const connection = new AbortController();
  // The address is relative, so that the page works under a proxy's prefix.
  const post = (to, text) => fetch(`api/v1/${to}`, { method: "POST", headers, body: text, signal: connection.signal });
  signal.addEventListener("abort", () => {
    if (signal.reason !== "stop") return connection.abort();
    post("page/stop").catch(() => {}); // hanging up stops the work too
    setTimeout(() => connection.abort(), grace);
  });
  const response = await post(route, body);
  return { ok: response.ok, text: await response.text() };
}
