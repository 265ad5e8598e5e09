// CodeMirror, set up for Python. It is a bundle of its own, fetched when a reader first edits.
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import { pythonLanguage } from "@codemirror/lang-python";
import { bracketMatching, indentOnInput, indentUnit, syntaxHighlighting } from "@codemirror/language";
import { StateEffect, StateField } from "@codemirror/state";
import { Decoration, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";

const blame = StateEffect.define();
const faultyLine = StateField.define({
  create: () => Decoration.none,
  update(marks, { effects, docChanged, newDoc }) {
    const line = effects.find(effect => effect.is(blame))?.value;
    if (line === undefined) return docChanged ? Decoration.none : marks;
    if (line < 1 || line > newDoc.lines) return Decoration.none;
    return Decoration.set(Decoration.line({ class: "cm-faulty" }).range(newDoc.line(line).from));
  },
  provide: field => EditorView.decorations.from(field),
});

export class Editor {
  constructor(doc, { run, changed, leave }) {
    const keys = [
      { key: "Shift-Enter", run: () => (run(), true) },
      { key: "Mod-Enter", run: () => (run(), true) },
      { key: "Escape", run: () => (leave(), true) }, // Tab indents, so the keyboard needs a way out.
      indentWithTab,
      ...defaultKeymap,
      ...historyKeymap,
    ];
    this.view = new EditorView({
      doc,
      extensions: [
        pythonLanguage, syntaxHighlighting(classHighlighter), indentUnit.of("    "), indentOnInput(),
        bracketMatching(), history(), lineNumbers(), faultyLine, keymap.of(keys), EditorView.lineWrapping,
        EditorView.contentAttributes.of({
          "aria-label": "Python code",
          "aria-description": "Shift-Enter runs it. Escape leaves the editor.",
        }),
        EditorView.updateListener.of(update => update.docChanged && changed()),
      ],
    });
  }

  get text() {
    return this.view.state.doc.toString();
  }

  set text(insert) {
    this.view.dispatch({ changes: { from: 0, to: this.view.state.doc.length, insert } });
  }

  // Line 0 clears the mark.
  blame(line) {
    this.view.dispatch({ effects: blame.of(line) });
  }
}
