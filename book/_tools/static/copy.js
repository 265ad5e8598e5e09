// The control that keeps the book on this device, reports on the copy, and removes it.
const ROOT = new URL("..", import.meta.url).href;
const NAME = `gamelib ${ROOT}`; // The service worker's name for its store, and for its news.

const control = document.getElementById("offline-copy");
const status = control.querySelector("[role=status]");
const progress = control.querySelector("progress");
const megabytes = bytes => `${(bytes / 1e6).toFixed(1)} MB`;
let failure;

function show(words, actions = {}) {
  status.textContent = words;
  progress.hidden = true;
  const buttons = Object.entries(actions).map(([textContent, act]) =>
    Object.assign(document.createElement("button"), { textContent, onclick: () => attempt(act) }));
  control.querySelector(".buttons").replaceChildren(...buttons);
}

async function attempt(act) {
  try {
    await act();
  } catch {
    show("The book cannot be kept just now. Check your connection, and that this browser lets sites "
      + "store data: a private window may not.", { "Try again": keep });
  }
}

// Another site's worker, higher up the same origin, is not ours to touch.
async function ours() {
  const registration = await navigator.serviceWorker.getRegistration(ROOT);
  return registration?.scope === ROOT ? registration : undefined;
}

const installed = worker => new Promise(resolve => {
  const look = () => worker.state === "installing" || resolve(worker.state !== "redundant");
  worker.addEventListener("statechange", look);
  look();
});

const isWhole = worker => new Promise(resolve => {
  const { port1, port2 } = new MessageChannel();
  port1.onmessage = ({ data }) => resolve(data);
  worker.postMessage("check", [port2]);
});

function cause() {
  return failure === "QuotaExceededError"
    ? "there is not enough room on this device"
    : "the connection was lost, or the site did not send the right files";
}

async function report(registration) {
  const { installing } = registration;
  if (installing) show(registration.active ? "Downloading a new edition…" : "Downloading the book…");
  const replacing = Boolean(registration.active);
  const arrived = !installing || await installed(installing);
  const { active, waiting } = registration;
  const removal = { "Remove the copy": remove };
  if (replacing && waiting) {
    show("A new edition has arrived. Changing to it reloads the book’s open tabs, and keeps your work.",
      { "Use the new edition": () => waiting.postMessage("takeOver"), ...removal });
  } else if (!(replacing ? await isWhole(active) : arrived)) {
    show(`The book is not kept yet: ${cause()}. Trying again fetches only what is missing.`,
      { "Try again": keep, ...removal });
  } else if (!arrived) {
    show(`A new edition could not be fetched: ${cause()}. Your copy of the old one still works.`,
      { "Try again": keep, ...removal });
  } else {
    await navigator.serviceWorker.ready;
    show("The book is kept on this device, and works offline.", removal);
  }
}

async function keep() {
  show("Starting…");
  navigator.storage?.persist?.(); // Asks the browser not to clear the copy when it is short of room.
  const registration = await ours();
  if (registration?.active) await registration.update();
  await report(await navigator.serviceWorker.register(`${ROOT}service-worker.js`));
}

async function remove() {
  await (await ours())?.unregister();
  await caches.delete(NAME);
  await offer("The copy is removed. Your games and answers are still here.");
}

async function offer(words) {
  const size = await fetch(`${ROOT}offline.json`).then(reply => reply.json()).catch(() => null);
  const leftOver = await caches.has(NAME) ? { "Remove the unfinished copy": remove } : {};
  show(words, { [size ? `Keep the book (${megabytes(size.size)})` : "Keep the book"]: keep, ...leftOver });
}

async function start() {
  new BroadcastChannel(NAME).onmessage = ({ data }) => {
    if (data.failure) return void (failure = data.failure);
    if (control.querySelector("button")) return; // The outcome is already on show.
    Object.assign(progress, { hidden: false, max: data.total, value: data.done });
    progress.nextElementSibling.textContent = `${megabytes(data.done)} of ${megabytes(data.total)}`;
  };
  const registration = await ours();
  if (!registration) return offer("The book is not kept on this device.");
  registration.onupdatefound = () => attempt(() => report(registration));
  await report(registration);
  registration.update().catch(() => {}); // Offline, there is nothing new to hear of.
}

if (navigator.serviceWorker) attempt(start);
else show("This browser cannot keep the book here. It needs an https address, and a window that is not private.");
