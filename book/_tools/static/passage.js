// Shows the passage that a search result names: unfolded, in view, and with the words marked.
(async () => {
  const words = new URLSearchParams(location.search).getAll("mark");
  const target = words.length && document.getElementById(location.hash.slice(1));
  if (!target) return;
  const passage = target.matches("section") ? target.querySelector("h1, h2, h3, h4, h5, h6") : target;
  passage.classList.add("found");
  const fold = passage.closest("details");
  if (fold) fold.open = true;

  const choices = words.map(word => word.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&")).join("|");
  const pattern = new RegExp(`(^|[^\\p{L}\\p{N}])(${choices})(?![\\p{L}\\p{N}])`, "giu");
  const walker = document.createTreeWalker(passage, NodeFilter.SHOW_TEXT);
  const texts = [];
  while (walker.nextNode()) texts.push(walker.currentNode);
  for (const text of texts.filter(text => !text.parentElement.closest(".math, .gl-frame, svg"))) {
    for (const match of [...text.data.matchAll(pattern)].reverse()) {
      const range = new Range();
      range.setStart(text, match.index + match[1].length);
      range.setEnd(text, match.index + match[0].length);
      range.surroundContents(document.createElement("mark"));
    }
  }

  // Formulas and the typeface move the text as they arrive.
  await new Promise(resolve => addEventListener("load", resolve));
  await Promise.all([window.MathJax?.startup?.promise, document.fonts.ready]);
  (passage.querySelector("mark") ?? passage).scrollIntoView({ block: "center", behavior: "instant" });
})();
