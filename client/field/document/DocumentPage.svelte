<script lang="ts">
  import FileDown from '@lucide/svelte/icons/file-down';
  import ListChecks from '@lucide/svelte/icons/list-checks';
  import { untrack } from 'svelte';
  import { mayCreate } from '#shared/access/rights';
  import type { DocumentType } from '#shared/model/app';
  import { Refusal } from '#shared/model/problem';
  import { explain } from '../../language/translate.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { adminPath, documentPath, listPath, useNavigation } from '../../session/navigation';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Page from '../../ui/Page.svelte';
  import Tabs from '../../ui/Tabs.svelte';
  import { titleOf } from '../format';
  import { fetchDocument } from '../server-documents';
  import StatusBadge from '../StatusBadge.svelte';
  import SyncMark from '../SyncMark.svelte';
  import ActionBar from './ActionBar.svelte';
  import DocumentForm from './DocumentForm.svelte';
  import { Editor } from './editor.svelte';
  import { Steady } from './steady.svelte';

  let props: { type: DocumentType; id: string } = $props();
  // A command may still be finishing after the route has moved on, and must stay with this one.
  const { id, type: opened } = untrack(() => ({ ...props }));
  const live = useReplica();
  const { route } = useNavigation();
  const latest = new Steady(() => live.current.app.types.get(opened.name) ?? opened, Object.is);
  const type = $derived(latest.current);
  const path = documentPath(opened.name, id);

  const isNew = $derived.by(() => {
    if (live.current.document(id)) return false;
    const isBlank = !!route.search.new && mayCreate(type, live.current.user);
    return live.current.draft(id)?.isNew ?? isBlank;
  });
  const editor = new Editor(live, () => ({ type: opened.name, document: id, isNew }));
  const tab = $derived(isNew ? undefined : route.search.tab);
  let isReporting = $derived(!!route.search.reports);
  const isOnline = $derived(live.current.connection === 'online');
  const back = $derived({ label: `Back to ${type.pluralLabel}`, href: listPath(type.name) });

  $effect(() => {
    if (isOnline && live.untracked.isBorrowed(id)) void refresh();
  });

  async function refresh(): Promise<void> {
    try {
      live.untracked.borrow(await fetchDocument(opened.name, id));
    } catch (error) {
      const isGone = error instanceof Refusal && error.problem.code === 'not_found';
      if (isGone) live.untracked.giveBack(id);
    }
  }

  function warnOfUnstored(event: BeforeUnloadEvent): void {
    if (live.current.syncState(id) === 'unstored') event.preventDefault();
  }
</script>

<svelte:window onbeforeunload={warnOfUnstored} />

{#if editor.preview}
  {const { document } = $derived(editor.preview)}
  {const { status } = $derived(live.current.document(id) ?? document)}
  <Page title={isNew ? `New ${type.label.toLowerCase()}` : titleOf(live.current, document)} {back}>
    {#snippet subtitle()}
      {#if type.statuses.size > 1}<StatusBadge {type} {status} />{/if}
      {#if !isNew || editor.draft}<SyncMark {id} />{/if}
    {/snippet}
    {#snippet actions()}
      {#if !isNew}
        <Button icon={FileDown} aria-label="Report" onclick={() => (isReporting = true)} />
      {/if}
      {#if live.current.user.admin && !isNew}
        <Button icon={ListChecks} aria-label="Runs" href={adminPath('queue', { document: id })} />
      {/if}
    {/snippet}

    {#if live.current.syncState(id) === 'attention'}
      {const problem = $derived(
        live.current.inbox.find((it) => it.command.document === id)?.problem,
      )}
      <Banner tone="amber">
        <p>The server could not take all of your work on this. It is kept in your inbox.</p>
        {#if problem?.field}<strong>{explain(problem)}</strong>{/if}
        {#snippet actions()}<Button href="/inbox">Review</Button>{/snippet}
      </Banner>
    {/if}
    {#if !isNew}
      {const count = $derived(document.comments?.length)}
      <Tabs
        label="Views"
        tabs={[
          { label: 'Form', href: path, current: !tab },
          {
            label: count ? `Comments · ${count}` : 'Comments',
            href: `${path}?tab=comments`,
            current: tab === 'comments',
          },
          { label: 'History', href: `${path}?tab=history`, current: tab === 'history' },
        ]}
      />
    {/if}
    {#if tab === 'comments'}
      {#await import('./Comments.svelte') then { default: Comments }}
        <Comments {document} />
      {/await}
    {:else if tab === 'history'}
      {#await import('./History.svelte') then { default: History }}
        <History {type} {document} />
      {/await}
    {:else}
      <DocumentForm {type} {editor} />
      {#if isOnline && !isNew}
        {#await import('../../visit/VisitorList.svelte') then { default: VisitorList }}
          <VisitorList {document} />
        {/await}
      {/if}
    {/if}

    {#if isReporting}
      {#await import('../../reports/ReportDialog.svelte') then { default: ReportDialog }}
        <ReportDialog {type} {id} onclose={() => (isReporting = false)} />
      {/await}
    {/if}

    {#snippet footer()}<ActionBar {type} {editor} />{/snippet}
  </Page>
{:else if editor.preview === null}
  <Page title={type.label} {back}>
    {#await import('./Unavailable.svelte') then { default: Unavailable }}
      <Unavailable {type} {editor} />
    {/await}
  </Page>
{/if}
