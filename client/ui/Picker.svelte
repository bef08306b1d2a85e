<!-- @component Picks one of thousands by typing. Only the first matches are drawn. -->
<script lang="ts" module>
  export interface Option {
    readonly value: string;
    readonly label: string;
    readonly detail?: string;
  }
</script>

<script lang="ts">
  import ChevronsUpDown from '@lucide/svelte/icons/chevrons-up-down';
  import X from '@lucide/svelte/icons/x';
  import Button from './Button.svelte';
  import type { Control } from './Labelled.svelte';

  interface Props {
    control: Control;
    /** The label of what is picked now. */
    picked: string;
    search: (query: string, limit: number) => Option[] | Promise<Option[]>;
    onchange: (value: string | null) => void;
  }

  const MAX_SHOWN = 40;

  let { control, picked, search, onchange }: Props = $props();
  /** Undefined while the list is closed. */
  let query = $state<string>();
  let options = $state.raw<readonly Option[]>([]);
  let active = $state(0);
  const isOpen = $derived(query !== undefined);
  let finding: Promise<void> | undefined;

  function find(text: string): void {
    query = text;
    finding = showMatches(text);
  }

  async function showMatches(text: string): Promise<void> {
    const found = await search(text, MAX_SHOWN);
    if (query !== text) return;
    options = found;
    active = 0;
  }

  function pick(option: Option | undefined): void {
    if (option) onchange(option.value);
    query = undefined;
  }

  /** Enter can come before the server has answered, while the matches are of an earlier text. */
  async function pickActive(): Promise<void> {
    const text = query;
    await finding;
    if (query === text) pick(options[active]);
  }

  function onkeydown(event: KeyboardEvent): void {
    if (event.key === 'ArrowDown' && !isOpen) find('');
    else if (!isOpen) return;
    else if (event.key === 'ArrowDown') active = Math.min(active + 1, options.length - 1);
    else if (event.key === 'ArrowUp') active = Math.max(active - 1, 0);
    else if (event.key === 'Enter') void pickActive();
    else if (event.key === 'Escape') pick(undefined);
    else return;
    event.preventDefault();
  }

  const reveal = (element: Element): void => void element.scrollIntoView({ block: 'nearest' });
</script>

<div class="picker">
  <input
    {...control}
    class="truncate"
    role="combobox"
    autocomplete="off"
    aria-autocomplete="list"
    aria-expanded={isOpen}
    aria-controls="{control.id}-list"
    aria-activedescendant={isOpen && options[active] ? `${control.id}-${active}` : undefined}
    placeholder={picked || 'Type to search'}
    value={query ?? picked}
    onfocus={(event) => event.currentTarget.select()}
    onclick={() => find(query ?? '')}
    oninput={(event) => find(event.currentTarget.value)}
    onblur={() => pick(undefined)}
    {onkeydown}
  />
  <span class={['end', { hint: !picked }]}>
    {#if picked}
      <Button variant="quiet" icon={X} aria-label="Clear" onclick={() => onchange(null)} />
    {:else}
      <ChevronsUpDown size={18} />
    {/if}
  </span>
  {#if isOpen}
    <!-- Pressing here must not take the focus from the input, which would close the list. -->
    <div class="popup card" role="presentation" onmousedown={(event) => event.preventDefault()}>
      <div id="{control.id}-list" role="listbox" aria-label="Matches">
        {#each options as option, index (option.value)}
          <button
            id="{control.id}-{index}"
            type="button"
            role="option"
            tabindex="-1"
            aria-selected={index === active}
            onclick={() => pick(option)}
            {@attach index === active && reveal}
          >
            {option.label}
            {#if option.detail}<span class="small soft">{option.detail}</span>{/if}
          </button>
        {/each}
      </div>
      {#if options.length === 0}
        <p class="soft" role="status">Nothing matches.</p>
      {:else if options.length === MAX_SHOWN}
        <p class="small soft">Keep typing to find others.</p>
      {/if}
    </div>
  {/if}
</div>

<style>
  .picker {
    position: relative;
  }
  input {
    padding-right: var(--touch);
  }
  .end {
    position: absolute;
    inset: 0 0 0 auto;
    display: grid;
    place-items: center;
    width: var(--touch);
    color: var(--ink-soft);
  }
  .hint {
    pointer-events: none;
  }
  .popup {
    position: absolute;
    z-index: 3;
    inset: calc(100% + var(--space-1)) 0 auto;
    max-height: min(20rem, 45dvh);
    overflow-y: auto;
    box-shadow: var(--shadow);
  }
  button,
  p {
    display: grid;
    align-content: center;
    width: 100%;
    min-height: var(--touch);
    padding: var(--space-2) var(--space-3);
    text-align: left;
  }
  button:hover,
  button[aria-selected='true'] {
    background: var(--accent-wash);
  }
</style>
