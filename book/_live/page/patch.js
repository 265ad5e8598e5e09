// Brings an experiment's HTML up to date, and leaves alone what has not changed.
import morphdom from "morphdom";
import { typeset } from "./dom.js";

// `isAhead` picks out the controls that the reader has used since Python drew them.
export function patch(frame, html, isAhead) {
  const redrawn = [];
  morphdom(frame.firstElementChild, html, {
    getNodeKey: node => node.dataset?.key,
    onNodeAdded: node => node.dataset?.sum && redrawn.push(node),
    onBeforeElUpdated: (from, to) => {
      if (from.dataset.widget) return !isAhead(from);
      if (from.matches("details.gl-fold")) to.open = from.open;
      if (!from.dataset.sum) return true;
      if (from.dataset.sum !== to.dataset.sum) {
        window.MathJax?.typesetClear?.([from]);
        from.dataset.sum = to.dataset.sum;
        from.replaceChildren(...to.childNodes);
        redrawn.push(from);
      }
      from.className = to.className;
      return false;
    },
  });
  typeset(redrawn);
}
