<!-- @component What is selected in a list, and the bulk actions that can be run on it. -->
<script lang="ts">
  import X from '@lucide/svelte/icons/x';
  import type { FileValue } from '#shared/files/file';
  import type { Action, DocumentType } from '#shared/model/app';
  import type { Document } from '#shared/model/document';
  import type { ImportOptions } from '#shared/model/import';
  import { importRuleOf, takesFile } from '#shared/rules/once';
  import { formatCount } from '../../language/format';
  import { useReplica } from '../../session/live-replica.svelte';
  import { session } from '../../session/session.svelte';
  import ImportDialog from '../../spreadsheets/ImportDialog.svelte';
  import { attempt } from '../../ui/attempt';
  import Button from '../../ui/Button.svelte';
  import { notices } from '../../ui/notices.svelte';
  import { askedOfServer } from '../list/filter-source';
  import type { ListView } from '../list/list-view.svelte';
  import { countOnServer } from '../server-documents';
  import { BulkRun, type Order } from './bulk-run.svelte';
  import type { Selection } from './selection.svelte';

  interface Props {
    type: DocumentType;
    view: ListView;
    selection: Selection;
    actions: readonly Action[];
    shown: readonly Document[];
    /** Whether the list shows the server's documents. It does for as long as they are all selected. */
    asksServer: boolean;
  }

  const UNSENT = {
    code: 'waiting',
    message: 'Left out, because you have changes to it that the server does not have.',
  } as const;

  let { type, view, selection, actions, shown, asksServer = $bindable() }: Props = $props();
  const live = useReplica();
  /** The action that waits for its file. */
  let asking = $state.raw<Action>();
  const chosen = $derived(shown.filter((document) => selection.has(document)));
  const isOnline = $derived(live.current.connection === 'online');
  // What is a user's own work is known only to their device.
  const mayReachFurther = $derived(!live.current.holdsAll(type.name) && !view.onlyMine);

  $effect(() => {
    if (!mayReachFurther || !asksServer) selection.isEverything = false;
  });

  function selectEverything(): void {
    asksServer = true;
    selection.isEverything = true;
  }

  function unsentIds(): string[] {
    const { outbox, drafts } = live.current;
    const work = [...outbox.filter(({ kind }) => kind !== 'comment'), ...drafts];
    return work.filter((it) => it.type === type.name).map(({ document }) => document);
  }

  async function run(action: Action, supplied?: Order['import']): Promise<void> {
    const unsent = unsentIds();
    const seen = new Map(chosen.map((document) => [document.id, document]));
    const ids = [...seen.keys()].filter((id) => !unsent.includes(id));
    const heldBack = [...seen.keys()]
      .filter((id) => unsent.includes(id))
      .map((id) => ({ id, ...UNSENT }));
    const asked = selection.isEverything ? askedOfServer(type, view, unsent) : undefined;
    const count = asked ? (await countOnServer(type.name, asked)).count : ids.length;
    if (asked && !(await confirmUnseen(action, count))) return;

    const bulk = new BulkRun({
      type,
      action,
      choice: asked ?? { ids },
      total: count + heldBack.length,
      seen,
      heldBack,
      import: supplied,
    });
    view.bulk = bulk;
    view.selection = undefined;
    await bulk.start();
  }

  async function runWith(action: Action, file: File, options: ImportOptions): Promise<void> {
    const path = `/files?name=${encodeURIComponent(file.name)}`;
    const { hash } = await session.request<FileValue>(path, { method: 'POST', body: file });
    asking = undefined;
    await run(action, { ...options, file: hash });
  }

  function confirmUnseen({ label }: Action, count: number): Promise<boolean> {
    const many = formatCount(count, type.label, type.pluralLabel).toLowerCase();
    const message = `On the server this filter selects ${many}, including any that are not on this device.`;
    return notices.confirm({ title: label, message, yes: label });
  }

  const focus = (bar: HTMLElement): void => bar.querySelector('button')?.focus();
</script>

<div class="card cluster" role="group" aria-label="Bulk actions" {@attach focus}>
  <strong role="status">
    {selection.isEverything ? 'All on the server' : formatCount(chosen.length)} selected
  </strong>
  {#if chosen.length < shown.length}
    <Button onclick={() => selection.replace(shown)}>Select all {formatCount(shown.length)}</Button>
  {:else}
    <Button onclick={() => selection.replace([])}>Select none</Button>
  {/if}
  {#if mayReachFurther && !selection.isEverything}
    <Button onclick={selectEverything}>Select all on the server</Button>
  {/if}
  <div class="cluster actions">
    {#if !isOnline}<p class="small soft">Bulk actions need a connection.</p>{/if}
    {#each actions as action (action.name)}
      <Button
        variant="primary"
        disabled={!isOnline ||
          (chosen.length === 0 && !selection.isEverything && !takesFile(action))}
        onclick={() => (takesFile(action) ? (asking = action) : attempt(() => run(action)))}
      >
        {action.label}
      </Button>
    {/each}
    <Button
      variant="quiet"
      icon={X}
      aria-label="Stop selecting"
      onclick={() => (view.selection = undefined)}
    />
  </div>
</div>

{#if asking}
  {const action = $derived(asking)}
  {const rule = $derived(importRuleOf(action))}
  <ImportDialog
    title={action.label}
    type={rule?.type ?? type.name}
    fixedKey={rule?.key}
    onsubmit={(file, options) => runWith(action, file, options)}
    onclose={() => (asking = undefined)}
  />
{/if}

<style>
  .card {
    padding: var(--space-2) var(--space-2) var(--space-2) var(--space-4);
  }
  .actions {
    justify-content: end;
    margin-left: auto;
  }
</style>
