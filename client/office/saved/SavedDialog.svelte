<script lang="ts">
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { v7 as uuid } from 'uuid';
  import type { DocumentType } from '#shared/model/app';
  import type { SavedFilter } from '#shared/model/saved-filter';
  import type { ListView } from '../../field/list/list-view.svelte';
  import { attempt } from '../../ui/attempt';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../../ui/Form.svelte';
  import { notices } from '../../ui/notices.svelte';
  import TextField from '../../ui/TextField.svelte';
  import { fit } from './fit';
  import type { Shelf } from './shelf.svelte';

  interface Props {
    type: DocumentType;
    view: ListView;
    shelf: Shelf;
    isOnline: boolean;
    onclose: () => void;
  }

  let { type, view, shelf, isOnline, onclose }: Props = $props();
  const saved = $derived(
    shelf.filters
      .filter((it) => it.type === type.name)
      .sort((a, b) => a.name.localeCompare(b.name)),
  );
  let name = $state('');
  let renaming = $state<{ filter: SavedFilter; name: string }>();

  function use(filter: SavedFilter): void {
    const { lost, ...settings } = fit(type, filter);
    Object.assign(view, settings);
    // A board shows every status, so only the list can keep to one.
    if (settings.status) view.isBoard = false;
    if (lost.length > 0) {
      notices.tell('warning', `This list can no longer be narrowed by: ${lost.join(', ')}.`);
    }
    onclose();
  }

  async function add(): Promise<void> {
    const { query, onlyMine, filters, order } = view;
    const status = view.isBoard ? undefined : view.status;
    const settings = { query, status, onlyMine, filters, order };
    await shelf.save({ id: uuid(), type: type.name, name, ...settings });
    name = '';
  }

  async function rename(): Promise<void> {
    if (renaming) await shelf.save({ ...renaming.filter, name: renaming.name });
    renaming = undefined;
  }

  async function remove({ id, name }: SavedFilter): Promise<void> {
    const message = 'It goes from all your devices. No document changes.';
    const question = { title: `Delete ${name}?`, message, yes: 'Delete', danger: true };
    if (await notices.confirm(question)) await attempt(() => shelf.remove(id));
  }
</script>

<Dialog title="Saved filters" {onclose}>
  {#if saved.length > 0}
    <ul class="card ruled">
      {#each saved as filter (filter.id)}
        <li>
          <button type="button" class="truncate" onclick={() => use(filter)}>{filter.name}</button>
          <Button
            variant="quiet"
            icon={Pencil}
            aria-label="Rename {filter.name}"
            disabled={!isOnline}
            onclick={() => (renaming = { filter, name: filter.name })}
          />
          <Button
            variant="quiet"
            icon={Trash}
            aria-label="Delete {filter.name}"
            disabled={!isOnline}
            onclick={() => remove(filter)}
          />
        </li>
      {/each}
    </ul>
  {:else}
    <p class="soft">None yet. What you save here is yours alone, on all your devices.</p>
  {/if}
  {#if isOnline}
    <Form submit="Save filter" onsubmit={add}>
      <TextField
        label="Name"
        help="For the search, filters and sort that the list has now."
        required
        maxlength={200}
        bind:value={name}
      />
    </Form>
  {:else}
    <Banner>You can use your filters offline. Saving or changing one needs a connection.</Banner>
  {/if}
</Dialog>

{#if renaming}
  <Dialog title="Rename {renaming.filter.name}" onclose={() => (renaming = undefined)}>
    <Form submit="Rename" onsubmit={rename}>
      <TextField label="New name" required maxlength={200} bind:value={renaming.name} />
    </Form>
  </Dialog>
{/if}

<style>
  li {
    display: flex;
  }
  button {
    flex: 1;
    min-height: var(--touch);
    padding-inline: var(--space-4);
    color: var(--accent);
    font-weight: 650;
    outline-offset: -3px;
    text-align: start;
  }
</style>
