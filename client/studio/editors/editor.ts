import { standardKeymap } from '@codemirror/commands';
import { Annotation, type Extension } from '@codemirror/state';
import { EditorView, keymap } from '@codemirror/view';
import type { UndoManager } from 'yjs';
import { splicesBetween } from '#shared/fields/text-merge';
import { theme } from './theme';

/** Marks a change that came from the draft, and so must not be written back to it. */
export const fromDraft = Annotation.define<true>();

/**
 * Mounts an editor in a shadow root. There CodeMirror adopts its styles as a sheet: in the page
 * itself it would add a style element, which the content security policy refuses. Tab is left
 * unbound, and undo is the studio's.
 */
export function mountEditor(
  host: HTMLElement,
  doc: string,
  history: UndoManager,
  extensions: Extension,
): EditorView {
  const root = host.shadowRoot ?? host.attachShadow({ mode: 'open' });
  const handled = (step: () => unknown) => (): boolean => {
    step();
    return true;
  };
  const undo = handled(() => history.undo());
  const redo = handled(() => history.redo());
  // From outside, the host does not look like a text field, so shortcuts would act on typing.
  host.onkeydown = (event) => {
    if (event.key !== 'Escape' || event.defaultPrevented) event.stopPropagation();
  };
  const view = new EditorView({
    root,
    parent: root,
    doc,
    extensions: [
      extensions,
      theme,
      EditorView.lineWrapping,
      keymap.of([
        { key: 'Mod-z', run: undo, shift: redo },
        { key: 'Mod-y', run: redo },
        ...standardKeymap,
      ]),
    ],
  });
  // So that a link to a problem can put the caret in it.
  host.focus = () => view.focus();
  return view;
}

/** Changes only what differs, so that the caret keeps its place. */
export function showText(view: EditorView, text: string): void {
  const changes = splicesBetween(view.state.doc.toString(), text.replace(/\r\n?/g, '\n'));
  if (changes.length > 0) view.dispatch({ changes, annotations: fromDraft.of(true) });
}
