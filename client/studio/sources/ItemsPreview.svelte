<!-- @component The first items of a source, read as the draft describes it. -->
<script lang="ts">
  import { tick } from 'svelte';
  import { textsAt } from '#shared/draft/read';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Form from '../../ui/Form.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { previews } from '../editors/item-keys';
  import { useStudio } from '../studio.svelte';
  import { objectOf } from '../test/pairs';
  import ItemTable from './ItemTable.svelte';
  import { loadPreview } from './preview';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const parameters = $derived(textsAt(studio.node(node), 'parameters'));
  const preview = $derived(previews.get(node));
  const faults = $derived(new Set(preview?.items.flatMap(({ fault }) => fault ?? [])));
  const typed = $state<Record<string, string>>({});
  let section: HTMLElement | undefined;

  async function read(): Promise<void> {
    const given = parameters.map((name) => ({ name, text: typed[name] ?? '' }));
    await loadPreview(studio.node(node) ?? {}, objectOf(given));
    await tick();
    section?.scrollIntoView({ block: 'nearest' });
  }
</script>

<section bind:this={section} class="card padded stack" aria-label="Preview">
  <h2>Preview</h2>
  <Form submit="Read the first items" onsubmit={read}>
    <p class="soft">
      Nothing is saved, and no pipeline runs. Afterwards, its pipelines offer the items' values by
      name as you type.
    </p>
    {#each parameters as name, index (index)}
      <TextField
        label={name}
        autocomplete="off"
        bind:value={() => typed[name] ?? '', (text) => (typed[name] = text)}
      />
    {/each}
  </Form>
  {#if preview}
    {const count = $derived(preview.items.length)}
    <p role="status">
      {preview.hasMore
        ? plural(count, 'This is the first # item.', 'These are the first # items.')
        : plural(count, 'It has # item.', 'It has # items.')}
    </p>
    {#each faults as fault (fault)}<Banner tone="amber">{translate(fault)}</Banner>{/each}
    {#if count > 0}<ItemTable label="First items" items={preview.items} />{/if}
  {/if}
</section>

<style>
  section {
    --submit-width: 16rem;
  }
</style>
