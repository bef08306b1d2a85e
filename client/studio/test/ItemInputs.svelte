<!-- @component The item of a test: one that a source lists, or one that is made up. -->
<script lang="ts">
  import { onMount } from 'svelte';
  import type { JsonObject } from '#shared/draft/cells';
  import { labelIn } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import type { Preview } from '#shared/model/crawl';
  import { CRAWL_EVENTS, ITEM_ACTIONS } from '#shared/model/job';
  import { ITEM_ACTION_LABELS } from '../../admin/runs/crawl-words';
  import ValueTable from '../../admin/runs/ValueTable.svelte';
  import { translate } from '../../language/translate.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Disclosure from '../../ui/Disclosure.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import { previews } from '../editors/item-keys';
  import { useStudioNavigation } from '../navigation.svelte';
  import { loadPreview } from '../sources/preview';
  import { objectOf } from './pairs';
  import PairsForm from './PairsForm.svelte';
  import type { Test } from './test.svelte';

  let { test }: { test: Test } = $props();
  const navigation = useStudioNavigation();
  const { sample, sources } = $derived(test);
  const itemsOf = (source: JsonObject): Preview['items'] =>
    previews.get(idOf(source))?.items.filter(({ fault }) => !fault) ?? [];
  const unread = $derived(sources.filter((it) => !previews.has(idOf(it))));
  let failure = $state<string>();

  onMount(() => {
    sample.aimAt(navigation.tab);
    const items = sources.flatMap(itemsOf);
    const isChosen = sample.listed
      ? items.includes(sample.listed)
      : sample.pairs.some((it) => it.name);
    if (!isChosen) sample.listed = items[0];
  });

  async function read(source: JsonObject): Promise<void> {
    failure = undefined;
    try {
      await loadPreview(source, objectOf(test.given));
      sample.listed = itemsOf(source)[0];
    } catch (error) {
      failure = (error as Error).message;
    }
  }
</script>

{#if unread.length < sources.length}
  <Labelled label="Item">
    {#snippet children(control)}
      <select {...control} bind:value={sample.listed}>
        <option value={undefined}>One that is made up</option>
        {#each sources as source (idOf(source))}
          <optgroup label={labelIn(source)}>
            {#each itemsOf(source) as listed (listed)}
              <option value={listed}>
                {listed.key}
              </option>
            {/each}
          </optgroup>
        {/each}
      </select>
    {/snippet}
  </Labelled>
{/if}
{#if sample.listed}
  <Disclosure label="Values of the item"><ValueTable values={sample.listed.item} /></Disclosure>
{:else}
  <PairsForm label="Values of the item" bind:pairs={test.sample.pairs} />
{/if}
{#each unread as source (idOf(source))}
  <Button onclick={() => read(source)}>Take an item from {labelIn(source)}</Button>
{/each}
{#if failure}<Banner tone="red">{translate(failure)}</Banner>{/if}
<Labelled label="Since the last crawl it is">
  {#snippet children(control)}
    <select {...control} bind:value={sample.action}>
      {#each ITEM_ACTIONS as value (value)}
        <option {value}>
          {ITEM_ACTION_LABELS[value]}
        </option>
      {/each}
    </select>
  {/snippet}
</Labelled>
<Labelled label="Events">
  {#snippet children(control)}
    <select {...control} bind:value={sample.event}>
      <option value="">All that the item goes through</option>
      {#each CRAWL_EVENTS as value (value)}<option {value}>Only {value}</option>{/each}
    </select>
  {/snippet}
</Labelled>
