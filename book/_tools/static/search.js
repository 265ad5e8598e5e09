// The search page. Pagefind ranks the sections, and each is shown by its best passage.
const ROOT = new URL("..", import.meta.url);
const AT_A_TIME = 10, WORDS_BEFORE = 12, WORDS_SHOWN = 40;

const box = document.querySelector(".bd-search-container input");
const status = document.getElementById("search-status");
const list = document.getElementById("search-results");
const more = document.getElementById("search-more");
let latest;

const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};
const bare = word => word.replace(/^[^\p{L}\p{N}]+|[^\p{L}\p{N}]+$/gu, "");

// Anchors and hits are positions among the section's words.
function bestPassage({ content, anchors, locations }) {
  const words = content.split(/\s+/);
  const passages = anchors.map(({ id, location: start }, index) => {
    const end = anchors[index + 1]?.location ?? words.length;
    const hits = locations.filter(hit => start <= hit && hit < end).sort((a, b) => a - b);
    const marks = [...new Set(hits.map(hit => bare(words[hit]).toLowerCase()))].filter(Boolean);
    return { id, start, end, hits, marks, words };
  }).filter(({ start, end }) => start < end);
  const [best] = [...passages].sort((a, b) => b.marks.length - a.marks.length || b.hits.length - a.hits.length);
  // The heading is on show already, so the words under it make the snippet.
  return { ...best, snippet: snippet(best === passages[0] ? passages[1] ?? best : best) };
}

function snippet({ words, start, end, hits }) {
  const from = Math.max(start, Math.min((hits[0] ?? start) - WORDS_BEFORE, end - WORDS_SHOWN));
  const to = Math.min(end, from + WORDS_SHOWN);
  const shown = words.slice(from, to).flatMap((word, n) => [
    /^[.,:;?)]+$/.test(word) ? "" : " ", // Pagefind parts a weighted word from its full stop.
    hits.includes(from + n) ? make("mark", {}, word) : word,
  ]);
  return make("p", {}, from > start ? "…" : "", ...shown, to < end ? " …" : "");
}

function entry(section) {
  const { address, page, heading } = section.meta;
  const { id, marks, snippet } = bestPassage(section);
  const query = new URLSearchParams((marks.length ? marks : [heading]).map(word => ["mark", word]));
  const href = new URL(`${address}?${query}#${id}`, ROOT);
  return make("li", {}, make("a", { href }, page === heading ? page : `${page} › ${heading}`), snippet);
}

async function showMore(search) {
  const sections = await Promise.all(search.results.splice(0, AT_A_TIME).map(result => result.data()));
  if (search !== latest) return;
  list.append(...sections.map(entry));
  more.hidden = !search.results.length;
}

async function find() {
  const query = box.value.trim();
  const search = (latest = {});
  history.replaceState(null, "", `?${new URLSearchParams({ q: query })}`);
  const pagefind = await import("./search/pagefind.js");
  await pagefind.options({ ranking: { metaWeights: { address: 0, heading: 0 } } });
  const found = await pagefind.debouncedSearch(query, {}, 150);
  if (search !== latest) return;
  const count = (search.results = found.results).length;
  list.replaceChildren();
  await showMore(search);
  if (search !== latest) return;
  if (count) status.textContent = `${count} ${count === 1 ? "passage" : "passages"} for “${query}”`;
  else status.textContent = query && `Nothing was found for “${query}”. Try fewer words, or another spelling.`;
}

function fail() {
  status.textContent = "The search could not be loaded. Check your connection, and reload this page.";
}

box.value = new URLSearchParams(location.search).get("q") ?? "";
box.oninput = () => find().catch(fail);
box.form.onsubmit = event => (event.preventDefault(), box.blur()); // Puts a phone's keyboard away.
more.onclick = () => showMore(latest).catch(fail);
status.textContent = "";
if (box.value) box.oninput();
else box.focus();
