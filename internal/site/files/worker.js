// The worker. Go's own wasm_exec.js is put in front of this, and the program sets self.answer and self.cancel,
// and calls self.post.

let ready;

async function run(module) {
  const go = new Go();
  const instance = await WebAssembly.instantiate(module, go.importObject);
  self.post = (message) => postMessage({ ...message, memory: instance.exports.mem.buffer.byteLength });
  go.run(instance).finally(() => reportError(new Error("the program has ended")));
}

self.onmessage = ({ data: { module, route, body, cancel } }) => {
  if (module) ready = run(module);
  else ready.then(() => (cancel ? self.cancel() : self.answer(route, body))).catch(reportError);
};
