export const make = (tag, properties, ...children) => {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
};

export const button = (textContent, onclick, className = "") =>
  make("button", { type: "button", textContent, onclick, className });

export function typeset(elements) {
  const maths = elements.filter(element => /\\[([]/.test(element.textContent));
  if (maths.length) MathJax.startup.promise.then(() => MathJax.typesetPromise(maths));
}
