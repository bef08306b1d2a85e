<!-- @component One rule as a sentence, with its faults, who is at it, and its menu. -->
<script lang="ts">
  import Ellipsis from '@lucide/svelte/icons/ellipsis';
  import type { JsonObject } from '#shared/draft/cells';
  import { textAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import type { TraceStep } from '#shared/engine/trace';
  import { translate } from '../../language/translate.svelte';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import Peers from '../controls/Peers.svelte';
  import { problemAt } from '../controls/setting';
  import Popover from '../editors/Popover.svelte';
  import { childrenOf } from '../nodes';
  import { dropAt } from './branches';
  import { ownControls } from './catalogue';
  import { commandsFor, keysOf, type Command } from './commands';
  import { useEditing } from './editing.svelte';
  import Glyph from './Glyph.svelte';
  import { shelfOf } from './looks';
  import { readable, sentenceOf } from './sentence';

  const OUTCOMES = {
    done: { tone: 'green', text: 'Ran' },
    skipped: { tone: 'grey', text: 'Skipped' },
    failed: { tone: 'red', text: 'Failed' },
  } as const;

  let { rule, step }: { rule: JsonObject; step?: TraceStep } = $props();
  const editing = useEditing();
  const { studio, drag } = editing;
  const id = $derived(idOf(rule));
  const type = $derived(editing.subject().tree.type);
  const parts = $derived(sentenceOf(rule, studio.review.app, type));
  const label = $derived(textAt(rule, 'label'));
  const sentence = $derived(parts.map(({ text }) => text).join(''));
  let anchor = $state<HTMLElement>();

  const fault = $derived.by(() => {
    const items = childrenOf(rule).filter((it) => it.rule === undefined);
    const [first] = [rule, ...items].flatMap((it) => studio.faultsAt(idOf(it)));
    const control = ownControls(rule).find(({ key }) => key === first?.path[0]);
    if (!first || first.path.length === 0) return translate(first?.message);
    const message = translate(problemAt(studio, first.node, String(first.path[0])));
    return control ? `${control.label}: ${message}` : message;
  });

  function press(event: PointerEvent): void {
    const moved = id;
    drag.press(event, {
      id,
      label: label || sentence,
      drop: (spot) => dropAt(studio.draft, moved, spot),
    });
  }

  function onkeydown(event: KeyboardEvent): void {
    const command = commandsFor(editing, id).find(({ keys }) => keys === keysOf(event));
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    command.run();
  }

  function choose(command: Command): void {
    anchor?.focus();
    anchor = undefined;
    command.run();
  }
</script>

<div
  class={['rule card', { selected: editing.selected === id, faulty: fault, off: rule.disabled }]}
>
  <button
    type="button"
    class="main"
    data-rule={id}
    data-stop
    aria-current={editing.selected === id}
    onclick={() => editing.select(id)}
    onpointerdown={press}
    {onkeydown}
  >
    <Glyph
      shelf={shelfOf(rule)}
      isLocal={rule.rule === 'namedRule' && !!editing.subject().tree.event}
    />
    <span class="lines">
      {#if label}<strong class="truncate">{label}</strong>{/if}
      <span class={['sentence', { 'small soft': label }]} title={sentence}>
        {#each parts as { text, isValue }, index (index)}<span class={{ value: isValue }}>
            {text}
          </span>{/each}
      </span>
      {#if rule.when !== undefined}
        <span class="truncate small soft">Only if {readable(textAt(rule, 'when'), type)}</span>
      {/if}
      {#if fault}<span class="fault small">{fault}</span>{/if}
    </span>
    {#if rule.rule === 'namedRule'}<Badge tone="purple">Named</Badge>{/if}
    {#if rule.disabled}
      <Badge>Disabled</Badge>
    {:else if step}
      <Badge tone={OUTCOMES[step.state].tone}>{OUTCOMES[step.state].text}</Badge>
    {/if}
  </button>
  <Peers node={id} />
  <Button
    variant="quiet"
    icon={Ellipsis}
    aria-label="Menu of {label || sentence}"
    aria-haspopup="dialog"
    onclick={(event) => (anchor = event.currentTarget)}
  />
</div>
{#if anchor}
  <Popover {anchor} label="Menu" onclose={() => (anchor = undefined)}>
    {#each commandsFor(editing, id) as command (command.label)}
      <button
        type="button"
        class="command"
        disabled={command.isOff}
        onclick={() => choose(command)}
      >
        <command.icon size={18} />
        {command.label}
        <kbd class="small soft" aria-hidden="true">{command.keys}</kbd>
      </button>
    {/each}
  </Popover>
{/if}

<style>
  .rule,
  .main,
  .command {
    display: flex;
    align-items: center;
    gap: var(--space-1);
  }
  .faulty {
    border-color: var(--red);
  }
  .selected {
    border-color: var(--accent);
    box-shadow: 0 0 0 2px var(--accent);
  }
  .off {
    border-style: dashed;
    border-color: var(--edge);
    background: none;
  }
  .off .sentence {
    text-decoration: line-through;
  }
  .main {
    flex: 1;
    min-width: 0;
    border-radius: var(--radius-l);
    text-align: left;
  }
  .lines {
    display: grid;
    flex: 1;
    grid-template-columns: minmax(0, 1fr);
    padding: var(--space-2) 0;
  }
  .sentence {
    display: -webkit-box;
    overflow: hidden;
    -webkit-box-orient: vertical;
    -webkit-line-clamp: 2;
    line-clamp: 2;
  }
  .value {
    font-weight: 650;
  }
  .fault {
    color: var(--red);
  }
  .command {
    gap: var(--space-3);
    white-space: nowrap;
  }
  .command:disabled {
    cursor: not-allowed;
    opacity: 0.55;
  }
  kbd {
    margin-left: auto;
    font-family: inherit;
  }
</style>
