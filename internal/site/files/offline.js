// The service worker, which keeps one whole version of the site for use offline. The site's builder puts
// version and files in front of this, so any change to the site changes this file, and browsers install it anew.

const family = `reckon ${self.registration.scope} `; // a host may serve other pages too
const cacheName = family + version;

// keep fetches everything before it stores anything, and checks each file against its hash. During an upload the
// host has files of two versions. Then keep fails, the last whole version stays, and the next visit tries again.
// Each response is copied, because a host may redirect index.html and a page cannot be opened from a redirected one.
async function keep() {
  const responses = await Promise.all(files.map(async ({ name, integrity }) => {
    const response = await fetch(name, { cache: "no-cache", integrity });
    return new Response(await response.blob(), { headers: response.headers });
  }));
  const cache = await caches.open(cacheName);
  await Promise.all(files.map(({ name }, i) => cache.put(name, responses[i])));
  await self.skipWaiting();
}

async function takeOver() {
  const old = (await caches.keys()).filter((name) => name.startsWith(family) && name !== cacheName);
  await Promise.all(old.map((name) => caches.delete(name)));
  await self.clients.claim();
}

async function answer(request) {
  const address = request.url.replace(/[?#].*/s, "");
  return await caches.match(address === self.registration.scope ? "index.html" : address, { cacheName }) ?? fetch(request);
}

self.addEventListener("install", (event) => event.waitUntil(keep()));
self.addEventListener("activate", (event) => event.waitUntil(takeOver()));
self.addEventListener("fetch", (event) => event.request.method === "GET" && event.respondWith(answer(event.request)));
