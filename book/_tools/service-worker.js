// Serves one edition of the book from the reader's device. offline.py puts EDITION above this line.
//
// A file is stored under its address and its checksum, so editions share what has not changed, and a
// download that was cut short carries on. The browser uses a worker only once it has installed whole.
const ROOT = registration.scope;
const NAME = `gamelib ${ROOT}`; // An origin may hold several books.
const AT_ONCE = 6;

const news = new BroadcastChannel(NAME);
const files = new Map(Object.entries(EDITION).map(([path, { integrity, size }]) => {
  const url = new URL(path, ROOT).href;
  return [url, { url, integrity, size, key: `${url}?${integrity}` }];
}));
const sizeOf = some => some.reduce((sum, file) => sum + file.size, 0);

// The browser's own cache may have the file already, or an old one, which fails the checksum.
async function download({ url, integrity }) {
  const response = await fetch(url, { integrity }).catch(() => fetch(url, { integrity, cache: "reload" }));
  // A page cannot be opened from a response that remembers a redirect.
  return new Response(await response.blob(), { headers: response.headers });
}

async function fetchWhatIsMissing() {
  const cache = await caches.open(NAME);
  const stored = new Set((await cache.keys()).map(request => request.url));
  const missing = [...files.values()].filter(file => !stored.has(file.key));
  const total = sizeOf(missing);
  let done = 0, failure;
  async function work() {
    while (missing.length && !failure) {
      const file = missing.pop();
      await cache.put(file.key, await download(file));
      news.postMessage({ done: (done += file.size), total });
    }
  }
  await Promise.all(Array.from({ length: AT_ONCE }, () => work().catch(error => (failure = error))));
  if (failure) throw failure;
}

async function complete() {
  try {
    await fetchWhatIsMissing();
  } catch (error) {
    news.postMessage({ failure: error.name });
    throw error;
  }
}

async function dropOtherEditions() {
  if (registration.installing || registration.waiting) return; // A still newer one needs its files.
  const cache = await caches.open(NAME);
  const wanted = new Set([...files.values()].map(file => file.key));
  const others = (await cache.keys()).filter(request => !wanted.has(request.url));
  await Promise.all(others.map(request => cache.delete(request)));
}

async function answer(request, file) {
  const kept = await caches.match(file.key, { cacheName: NAME, ignoreVary: true });
  if (!kept) return fetch(request);
  // `make serve` marks what it sends, so that an author always sees the latest build.
  return kept.headers.has("Book-Draft") ? fetch(request).catch(() => kept) : kept;
}

const notKept = () => new Response(
  `<!doctype html><html lang="en"><meta name="viewport" content="width=device-width"><title>Offline</title>
  <p>This is not in your copy of the book, and needs a connection. <a href="${ROOT}">Go to the front page.</a>`,
  { status: 503, headers: { "Content-Type": "text/html" } },
);

addEventListener("install", event => event.waitUntil(complete()));

addEventListener("activate", event => event.waitUntil(dropOtherEditions().then(() => clients.claim())));

addEventListener("fetch", event => {
  const { request } = event;
  if (request.method !== "GET") return;
  const url = request.url.replace(/[?#].*/, "");
  const file = files.get(url) ?? files.get(`${url}index.html`) ?? files.get(`${url}.html`);
  if (file) event.respondWith(answer(request, file));
  else if (request.mode === "navigate") event.respondWith(fetch(request).catch(notKept));
});

const requests = {
  // Storage can be emptied behind a worker's back.
  check: port => complete().then(() => port.postMessage(true), () => port.postMessage(false)),
  takeOver: () => skipWaiting(),
  async takeOverIfAlone() {
    const tabs = await clients.matchAll({ includeUncontrolled: true });
    if (tabs.filter(tab => tab.url.startsWith(ROOT)).length === 1) await skipWaiting();
  },
};

addEventListener("message", event => event.waitUntil(requests[event.data](event.ports[0])));
