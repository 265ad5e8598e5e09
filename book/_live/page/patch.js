// Brings an experiment's HTML up to date, and leaves alone what has not changed.
import morphdom from "morphdom";
import { make, typeset } from "./dom.js";

const placeOf = notice => notice?.previousElementSibling?.dataset.key;

// `isAhead` picks out the controls that the reader has used since Python drew them. A Python that
// has just started numbers its widgets afresh, so its `first` drawing is matched by position alone.
export function patch(frame, html, isAhead, first) {
  const drawn = make("div", { innerHTML: html }).firstElementChild;
  // morphdom loses its place when an element moves into an earlier sibling.
  const notice = frame.querySelector(".gl-notice");
  if (placeOf(notice) !== placeOf(drawn.querySelector(".gl-notice"))) notice?.remove();
  const redrawn = [];
  morphdom(frame.firstElementChild, drawn, {
    getNodeKey: node => (first ? undefined : node.dataset?.key),
    onNodeAdded: node => node.dataset?.sum && redrawn.push(node),
    onBeforeElUpdated: (from, to) => {
      if (from.files?.length) return false; // A repaint would empty it before the file is read.
      if (from.dataset.widget) return first || !isAhead(from);
      if (from.matches("details.gl-fold")) to.open = from.open;
      if (!to.dataset.sum) return true;
      if (from.dataset.sum !== to.dataset.sum) {
        window.MathJax?.typesetClear?.([from]);
        from.replaceChildren(...to.childNodes);
        redrawn.push(from);
      }
      for (const name of from.getAttributeNames()) if (!to.hasAttribute(name)) from.removeAttribute(name);
      for (const { name, value } of to.attributes) if (from.getAttribute(name) !== value) from.setAttribute(name, value);
      return false;
    },
  });
  typeset(redrawn);
}
