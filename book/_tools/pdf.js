// Gathers every page of the book into this one, for printing.
const element = (tag, className, ...children) => {
  const made = Object.assign(document.createElement(tag), { className });
  made.append(...children);
  return made;
};
const anchor = url => (url.pathname.replace(/.*\/book\/|\.html$/g, "") + url.hash).replace(/\W/g, "-");
const titleOf = article => article.querySelector("h1").textContent;

async function fetchArticle(file, files) {
  const url = new URL(`${file}.html`, location);
  const page = new DOMParser().parseFromString(await (await fetch(url)).text(), "text/html");
  const article = page.querySelector(".bd-article");
  article.querySelectorAll(".headerlink, details.hide, .toctree-wrapper, .doors, .on-screen").forEach(e => e.remove());
  for (const section of article.querySelectorAll("section[id]")) {
    section.id = anchor(new URL(`#${section.id}`, url));
  }
  for (const link of article.querySelectorAll("a[href]")) {
    const target = new URL(link.getAttribute("href"), url);
    if (target.origin !== location.origin && !link.download) continue;
    if (files.some(file => target.pathname.endsWith(`/${file}.html`))) link.href = `#${anchor(target)}`;
    else link.removeAttribute("href");
  }
  article.querySelectorAll("img").forEach(image => (image.src = new URL(image.getAttribute("src"), url)));
  article.querySelectorAll("fieldset").forEach(frame => (frame.disabled = false));
  article.id = anchor(url);
  return article;
}

// Paper cannot fold, so the solutions go to the back.
function moveSolutions(articles) {
  const back = element("article", "bd-article solutions", element("h1", "", "Solutions"));
  back.id = "solutions";
  for (const article of articles) {
    article.querySelectorAll(".tag_exercise").forEach((exercise, index) => {
      if (index === 0) back.append(element("h2", "", titleOf(article)));
      const folded = exercise.querySelector("details");
      const title = `Exercise ${index + 1}. ${exercise.querySelector(".exercise-title").textContent}`;
      folded.querySelector("summary").replaceWith(element("p", "solution-title", title));
      back.append(...folded.childNodes);
      folded.remove();
    });
    article.querySelectorAll("details:not(.gl-fold)").forEach(details => (details.open = true));
  }
  return back;
}

async function bindBook(entries) {
  const files = entries.map(entry => entry.file);
  const articles = await Promise.all(files.map(file => fetchArticle(file, files)));
  articles.push(moveSolutions(articles));
  const contents = element("article", "bd-article contents", element("h1", "", "Contents"));
  articles.forEach((article, index) => {
    const { part, depth = 0 } = entries[index] ?? {};
    if (part) contents.append(element("p", "part", part));
    const line = element("a", `depth-${depth}`, titleOf(article), element("span", "number", "000"));
    contents.append(Object.assign(line, { href: `#${article.id}` }));
  });
  const cover = element("div", "cover", document.querySelector(".navbar-brand img"));
  cover.append(element("p", "", titleOf(articles[0])), "A book on mixed strategies");
  document.title = titleOf(articles[0]);
  document.body.replaceChildren(element("div", "bd-content bd-container", cover, contents, ...articles));
  await MathJax.startup.promise;
  await MathJax.typesetPromise();
  await document.fonts.ready;
}

// The first bookmark is the contents' own.
function numberContents([, ...pages]) {
  const numbers = document.querySelectorAll(".contents .number");
  if (numbers.length !== pages.length) throw new Error("Each page needs exactly one top heading.");
  numbers.forEach((number, index) => (number.textContent = pages[index]));
}
