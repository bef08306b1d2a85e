import { EditorView } from '@codemirror/view';

const MONOSPACE = 'ui-monospace, Menlo, Consolas, "DejaVu Sans Mono", monospace';

/** In the design system's tokens, so that light and dark need nothing of their own. */
export const theme = EditorView.theme({
  '&.cm-focused': { outline: 'none' },
  '.cm-scroller': { maxHeight: '70vh', fontFamily: 'inherit', lineHeight: '1.5rem' },
  '&.code .cm-scroller': { fontFamily: MONOSPACE, fontSize: 'var(--text-s)' },
  '.cm-content': {
    boxSizing: 'border-box',
    minHeight: 'var(--editor-height, calc(var(--touch) - 2px))',
    padding: '0.625rem 0',
    caretColor: 'var(--ink)',
  },
  '.cm-line': { padding: '0 var(--space-3)' },
  '.cm-placeholder': { color: 'var(--ink-soft)' },
  '.cm-gutters': { border: 'none', background: 'none', color: 'var(--ink-soft)' },
  '.tok-keyword': { color: 'var(--purple)' },
  '.tok-string, .tok-string2': { color: 'var(--green)' },
  '.tok-number, .tok-bool': { color: 'var(--amber)' },
  '.tok-propertyName': { color: 'var(--blue)' },
  '.tok-comment': { color: 'var(--ink-soft)', fontStyle: 'italic' },
  '.tok-braces': { borderRadius: '0.25rem', background: 'var(--sunken)' },
  '.cm-lintRange-error': { backgroundImage: 'none', textDecoration: 'underline wavy var(--red)' },
  '.cm-diagnostic-error': { borderLeftColor: 'var(--red)' },
  '.cm-tooltip': {
    border: 'var(--border)',
    borderRadius: 'var(--radius)',
    backgroundColor: 'var(--surface)',
    boxShadow: 'var(--shadow)',
    color: 'var(--ink)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul': {
    maxWidth: 'min(28rem, 90vw)',
    maxHeight: '16rem',
    padding: 'var(--space-1)',
    fontFamily: 'var(--font)',
  },
  '.cm-tooltip.cm-tooltip-autocomplete > ul > li': {
    padding: 'var(--space-2) var(--space-3)',
    borderRadius: '0.375rem',
  },
  '.cm-tooltip-autocomplete ul li[aria-selected]': {
    background: 'var(--accent-wash)',
    color: 'var(--ink)',
  },
  '.cm-completionDetail': {
    color: 'var(--ink-soft)',
    fontSize: 'var(--text-s)',
    fontStyle: 'normal',
  },
  '.cm-tooltip.cm-completionInfo': { maxWidth: '16rem', fontSize: 'var(--text-s)' },
  // A colleague's name stays in sight, since a finger cannot hover.
  '.cm-ySelectionCaret > .cm-ySelectionInfo': { fontFamily: 'var(--font)', opacity: '1' },
});
