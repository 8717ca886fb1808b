// A backup is the state of the Draw view as a text file. It is compressed, so that neither a preview of the file nor
// a glance at it shows a pair, and so that gzip's checksum finds any damage. It is not encrypted.

import { download } from "./dom.js";

const kind = "reckon draw backup";
const firstLine = `${kind} 2\n`; // the number is that of the stored form in draw-state.js

const through = (stream, data) => new Response(new Blob([data]).stream().pipeThrough(stream));

export async function saveBackup(state) {
  const packed = new Uint8Array(await through(new CompressionStream("gzip"), JSON.stringify(state)).arrayBuffer());
  download(`draw-backup-${new Date().toLocaleDateString("sv")}.txt`, "text/plain", firstLine, toBase64(packed), "\n");
}

export const isBackup = (text) => text.trimStart().startsWith(kind);

// readBackup resolves to the state in a backup, or to undefined if the text is damaged or of a later version.
export async function readBackup(text) {
  const [heading, ...lines] = text.trim().split(/\s*\n/);
  if (`${heading}\n` !== firstLine) return undefined;
  try {
    const packed = Uint8Array.from(atob(lines.join("")), (c) => c.charCodeAt(0));
    const state = await through(new DecompressionStream("gzip"), packed).json();
    return [state.people, state.earlier, state.draw.envelopes].every(Array.isArray) && state.rules ? state : undefined;
  } catch {
    return undefined;
  }
}

const toBase64 = (bytes) => btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
