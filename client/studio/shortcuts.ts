import type { UndoManager } from 'yjs';

/** Ctrl or ⌘ with Z undoes, and with Shift and Z, or with Y, redoes. */
export function undoOnKey(event: KeyboardEvent, history: UndoManager): void {
  const key = event.key?.toLowerCase();
  if (!(event.ctrlKey || event.metaKey) || event.altKey || event.defaultPrevented) return;
  if (key !== 'z' && key !== 'y') return;

  // Text that is not in the draft, such as a search or the form's preview, has the browser's undo.
  const target = event.target as HTMLElement;
  const isText = target.matches('textarea, input:not([type="checkbox"], [type="radio"])');
  const isInDraft = target.matches('[data-setting] :not([data-setting] form *)');
  if (isText && !isInDraft) return;
  event.preventDefault();
  if (key === 'z' && !event.shiftKey) history.undo();
  else history.redo();
}
