// Serves the version that is in use from the phone's own store. The page fills that, and chooses the version: see
// standalone/page/offline.js. Every version shares this script, so the names here must not change.

const root = new URL(".", location.href);
const stored = (name) => caches.match(new URL(`stored/${name}`, root), { cacheName: `titusen ${root.pathname}` });

async function serve(request, path) {
  const list = await stored("in-use")
    .then((found) => found?.json())
    .catch(() => null);
  const file = list?.files[path];
  if (!file) return fetch(request);
  const found = await stored(file.sha256);
  if (found || request.mode === "navigate") return found ?? fetch(request);
  // The host may have a newer version by now, and its parts must not be mixed with these.
  const hash = String.fromCharCode(...file.sha256.match(/../g).map((pair) => Number.parseInt(pair, 16)));
  return fetch(request.url, { integrity: `sha256-${btoa(hash)}` });
}

self.addEventListener("install", () => self.skipWaiting());
self.addEventListener("activate", (event) => event.waitUntil(self.clients.claim()));
self.addEventListener("fetch", (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  if (origin !== root.origin || !pathname.startsWith(root.pathname) || searchParams.has("fresh")) return;
  event.respondWith(serve(event.request, pathname.slice(root.pathname.length) || "index.html"));
});
