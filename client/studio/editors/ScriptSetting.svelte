<!-- @component JavaScript that several admins can type in at once. -->
<script lang="ts">
  import { autocompletion } from '@codemirror/autocomplete';
  import { javascript, javascriptLanguage } from '@codemirror/lang-javascript';
  import {
    bracketMatching,
    indentOnInput,
    syntaxHighlighting,
    syntaxTree,
  } from '@codemirror/language';
  import { linter, type Diagnostic } from '@codemirror/lint';
  import { EditorView, lineNumbers } from '@codemirror/view';
  import { classHighlighter } from '@lezer/highlight';
  import { untrack } from 'svelte';
  import { yCollab, ySyncAnnotation } from 'y-codemirror.next';
  import { textsAt } from '#shared/draft/read';
  import type { DocumentType } from '#shared/model/app';
  import { problemAt, settingId } from '../controls/setting';
  import { useStudio } from '../studio.svelte';
  import { mountEditor } from './editor';
  import EditorBox from './EditorBox.svelte';
  import { docketCompletion } from './script-api';
  import { variablesBefore } from './variables';

  interface Props {
    node: string;
    key: string;
    label: string;
    help?: string;
    type?: DocumentType;
    lines?: number;
  }

  let { node, key, label, help, type, lines = 8 }: Props = $props();
  const studio = useStudio();
  const { draft, history, presence } = studio;
  const text = $derived(studio.file && draft.sharedText(node, key));
  let slip = $state<string>();

  const complete = docketCompletion(() => ({
    type,
    parameters: textsAt(draft.node(node), 'parameters'),
    variables: draft.node(node)?.rule ? variablesBefore(draft, node) : [],
  }));

  /** Only a hint: the parser that decides is the server's, at publishing. */
  function lint({ state }: EditorView): Diagnostic[] {
    const cursor = syntaxTree(state).cursor();
    while (!cursor.type.isError && cursor.next());
    const { from, to, type: found } = cursor;
    slip = found.isError
      ? /* text */ `Line ${state.doc.lineAt(from).number} is not JavaScript yet`
      : undefined;
    return slip ? [{ from, to, severity: 'error', message: slip }] : [];
  }

  function editor(host: HTMLElement): (() => void) | undefined {
    if (!text) return void untrack(() => draft.set(node, key, ''));
    const view = untrack(() =>
      mountEditor(host, text.toString(), history, [
        yCollab(text, presence.awareness, { undoManager: history }),
        javascript(),
        javascriptLanguage.data.of({ autocomplete: complete }),
        autocompletion({ icons: false }),
        syntaxHighlighting(classHighlighter),
        [lineNumbers(), bracketMatching(), indentOnInput(), linter(lint)],
        EditorView.editorAttributes.of({ class: 'code' }),
        EditorView.contentAttributes.of({ 'aria-label': label, 'aria-description': help ?? '' }),
        EditorView.updateListener.of(({ transactions }) => {
          const isTyped = transactions.some(
            (it) => it.docChanged && !it.annotation(ySyncAnnotation),
          );
          if (isTyped) draft.mark(node);
        }),
      ]),
    );
    return () => {
      view.destroy();
      presence.awareness.setLocalStateField('cursor', null);
    };
  }
</script>

<div data-setting={settingId(node, key)}>
  <EditorBox {label} {help} problem={slip ?? problemAt(studio, node, key)} {lines} {editor} />
</div>
