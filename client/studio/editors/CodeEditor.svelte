<!-- @component An expression, template or filter as text, checked and evaluated as it is typed. -->
<script lang="ts">
  import { autocompletion } from '@codemirror/autocomplete';
  import { setDiagnostics } from '@codemirror/lint';
  import { Compartment } from '@codemirror/state';
  import { EditorView, keymap } from '@codemirror/view';
  import SquareFunction from '@lucide/svelte/icons/square-function';
  import { untrack } from 'svelte';
  import type { ValueKind } from '#shared/expressions/scope';
  import { useReplica } from '../../session/live-replica.svelte';
  import Button from '../../ui/Button.svelte';
  import { useStudio } from '../studio.svelte';
  import { completionOf, insertWord } from './completion';
  import { fromDraft, mountEditor, showText } from './editor';
  import EditorBox from './EditorBox.svelte';
  import { highlighting, type Mode } from './highlight';
  import { check, needsRun, previewOf } from './preview';
  import { sampleScope } from './sample.svelte';
  import SampleSwitch from './SampleSwitch.svelte';
  import SearchMenu from './SearchMenu.svelte';
  import { vocabularyOf, wordsMatching, type Situation, type Word } from './vocabulary';

  interface Props {
    label: string;
    help?: string;
    /** Shown unless the editor finds a fault itself. */
    problem?: string;
    value: string;
    mode: Mode;
    situation: Situation;
    expected?: ValueKind;
    /** With more than one, Enter starts a new line. */
    lines?: number;
    onchange: (value: string) => void;
  }

  let {
    label,
    help,
    problem,
    value,
    mode,
    situation,
    expected,
    lines = 1,
    onchange,
  }: Props = $props();
  const studio = useStudio();
  const live = useReplica();
  const presentation = new Compartment();
  let view = $state.raw<EditorView>();
  let anchor = $state<HTMLElement>();

  const vocabulary = $derived(vocabularyOf(situation));
  const checked = $derived(check(value, mode, situation, expected));
  const fault = $derived(checked.problems[0]?.message ?? problem);
  const scope = $derived(sampleScope(live.paced, situation.app, situation.around));
  const hasValue = $derived(mode === 'template' ? value.includes('{{') : mode === 'expression');

  function editor(host: HTMLElement): () => void {
    const mounted = untrack(() =>
      mountEditor(host, value, studio.history, [
        presentation.of([]),
        keymap.of([{ key: 'Enter', run: () => lines === 1 }]),
        autocompletion({ override: [(it) => completionOf(mode, vocabulary)(it)], icons: false }),
        EditorView.updateListener.of(({ docChanged, state, transactions }) => {
          const isTyped = docChanged && !transactions.some((it) => it.annotation(fromDraft));
          if (isTyped) onchange(state.doc.toString());
        }),
      ]),
    );
    view = mounted;
    return () => mounted.destroy();
  }

  $effect(() => {
    if (!view) return;
    showText(view, value);
    const end = view.state.doc.length;
    const diagnostics = checked.problems.map(({ from, to, message }) => ({
      from: Math.min(from, end),
      to: Math.min(to, end),
      message,
      severity: 'error' as const,
    }));
    view.dispatch(setDiagnostics(view.state, diagnostics));
  });

  $effect(() => {
    const effects = presentation.reconfigure([
      highlighting(mode),
      EditorView.editorAttributes.of({ class: mode === 'template' ? '' : 'code' }),
      EditorView.contentAttributes.of({
        'aria-label': label,
        'aria-description': fault ?? help ?? '',
        'aria-invalid': String(fault !== undefined),
      }),
    ]);
    view?.dispatch({ effects });
  });

  function insert(word: Word): void {
    if (!view) return;
    insertWord(view, mode, word);
    view.focus();
  }
</script>

<EditorBox {label} {help} problem={fault} {lines} {editor}>
  {#snippet button()}
    <Button
      variant="quiet"
      icon={SquareFunction}
      aria-label="Insert a field or function"
      aria-haspopup="dialog"
      onclick={(event) => (anchor = event.currentTarget)}
    />
  {/snippet}
  {#snippet below()}
    {#if value && hasValue && !fault}
      <div class="preview cluster small">
        {#if needsRun(checked, situation)}
          <span class="soft">Its value is known only when it runs.</span>
        {:else}
          <span>= <samp>{previewOf(value, mode, scope, expected)}</samp></span>
          {#if scope.document && checked.reads.length > 0}
            <SampleSwitch sample={scope.document} />
          {/if}
        {/if}
      </div>
    {/if}
  {/snippet}
</EditorBox>
{#if anchor}
  <SearchMenu
    {anchor}
    label="Find a field or function"
    search={(query) => wordsMatching(vocabulary, query)}
    onpick={insert}
    onclose={() => (anchor = undefined)}
  />
{/if}

<style>
  .preview {
    gap: 0 var(--space-2);
    margin-top: var(--space-1);
    overflow-wrap: anywhere;
  }
  samp {
    font: inherit;
    font-weight: 650;
  }
</style>
