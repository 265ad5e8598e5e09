// On every page, for a reader who keeps the book: moves to a new edition once it has arrived whole.
(async () => {
  const workers = navigator.serviceWorker;
  if (!workers) return;
  // No page goes on with one edition's text and another's files. The reader's work is saved.
  let edition = workers.controller;
  workers.addEventListener("controllerchange", () => {
    if (edition) location.reload();
    edition = workers.controller;
  });
  // A page that has only just opened, with no other tab, is a moment when that disturbs nobody.
  if (edition) (await workers.getRegistration())?.waiting?.postMessage("takeOverIfAlone");
})();
