<!-- @component A menu too long to read through, under headings, with a search field. -->
<script
  lang="ts"
  generics="Item extends { group: string; label: string; detail?: string; summary?: string }"
>
  import SearchField from '../../ui/SearchField.svelte';
  import Popover from './Popover.svelte';

  interface Props {
    anchor: HTMLElement;
    label: string;
    search: (query: string) => readonly Item[];
    onpick: (item: Item) => void;
    onclose: () => void;
  }

  let { anchor, label, search, onpick, onclose }: Props = $props();
  let query = $state('');
  const items = $derived(search(query));

  function pick(item: Item | undefined): void {
    if (!item) return;
    onpick(item);
    onclose();
  }

  function onsubmit(event: SubmitEvent): void {
    event.preventDefault();
    pick(items[0]);
  }
</script>

<Popover {anchor} {label} {onclose}>
  <form {onsubmit}><SearchField {label} bind:value={query} /></form>
  <div class="items">
    {#each items as item, index (index)}
      {#if item.group !== items[index - 1]?.group}<p class="group small soft">{item.group}</p>{/if}
      <button type="button" onclick={() => pick(item)}>
        {item.label}
        <span class="small soft">{item.detail}</span>
        {#if item.summary}<span class="summary small soft">{item.summary}</span>{/if}
      </button>
    {:else}
      <p class="group soft" role="status">Nothing matches.</p>
    {/each}
  </div>
</Popover>

<style>
  .items {
    width: min(24rem, 85vw);
    height: min(18rem, 40vh);
    overflow-y: auto;
  }
  .group {
    padding: var(--space-3) var(--space-3) var(--space-1);
    font-weight: 650;
  }
  .summary {
    display: block;
  }
</style>
