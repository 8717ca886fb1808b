// The way to the service under "reckon serve". The static site has a file of its own in this one's place.

import { phrase } from "./language.js";

export const privacy = phrase("Names go only to the server of this page, which keeps none and logs none.");
export const unreachable = phrase("The server did not answer. Is “reckon serve” still running?");

// send resolves to the text of an answer or, if that is not ok, of an error.
export async function send(route, body, signal) {
  // The address is relative, so that the page works under a proxy's prefix.
  const response = await fetch(`api/v1/${route}`, {
    method: "POST",
    headers: { "Content-Type": "application/json", "X-Requested-With": "reckon", "Reckon-Messages": "ids" },
    body,
    signal,
  });
  return { ok: response.ok, text: await response.text() };
}
