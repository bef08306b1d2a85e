<!-- @component The visitor's document in the field app's own form, with a button for each action. -->
<script lang="ts">
  import Check from '@lucide/svelte/icons/check';
  import { untrack } from 'svelte';
  import { typeNamed } from '#shared/model/app';
  import type { Message } from '#shared/model/command';
  import type { VisitPage } from '#shared/model/visitor';
  import { changesIn, rowsOf } from '../field/changes';
  import ChangeTable from '../field/ChangeTable.svelte';
  import DocumentForm from '../field/document/DocumentForm.svelte';
  import { Editor } from '../field/document/editor.svelte';
  import { titleOf } from '../field/format';
  import StatusBadge from '../field/StatusBadge.svelte';
  import { formatMoment } from '../language/format';
  import { explain } from '../language/translate.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import { notices } from '../ui/notices.svelte';
  import Page from '../ui/Page.svelte';
  import type { Visit } from './visit.svelte';

  let { visit, page }: { visit: Visit; page: VisitPage } = $props();
  const { id, type: name } = untrack(() => page.document);
  const editor = new Editor(
    untrack(() => visit.live),
    () => ({ type: name, document: id, isNew: false }),
  );
  const type = $derived(typeNamed(visit.app, name));
  const actions = $derived([...type.actions.values()]);
  const maySave = $derived(actions.length === 0 && !!editor.preview?.rights.edit.size);
  const hasButtons = $derived(actions.length > 0 || maySave);
  const changed = $derived(
    visit.outdated && rowsOf(visit, type, changesIn(type, visit.outdated, page.document.fields)),
  );

  async function send(label: string, action?: string): Promise<void> {
    const sent = await editor.send(label, { action });
    sent?.messages.forEach(announce);
  }

  /** Reports and Docket's own pages take an account. */
  function announce(message: Message): void {
    if (message.kind === 'notification') notices.tell(message.level, message.message);
    else if (message.kind !== 'report' && !message.url.startsWith('/')) {
      notices.tell('info', 'There is a page for you.', { label: 'Open', href: message.url });
    }
  }

  /** On a phone, whoever presses a button is far below the top of the page. */
  function reveal(element: HTMLElement): void {
    void visit.outdated;
    element.scrollIntoView({ block: 'start' });
  }
</script>

{#snippet buttons()}
  <div class="stack bar">
    {#if editor.refusal && editor.refusal.code !== 'stale'}
      <Banner tone={editor.refusal.code === 'waiting' ? 'amber' : 'red'}>
        {explain(editor.refusal)}
      </Banner>
    {/if}
    <div class="cluster" aria-busy={editor.isBusy}>
      {#if editor.isBusy}<p class="small soft">Sending…</p>{/if}
      {#if maySave}
        <Button variant="primary" disabled={!editor.draft} onclick={() => send('Save')}>
          Save
        </Button>
      {/if}
      {#each actions as action, index (action.name)}
        <Button
          variant={index === 0 ? 'primary' : 'plain'}
          onclick={() => send(action.label, action.name)}
        >
          {action.label}
        </Button>
      {/each}
    </div>
  </div>
{/snippet}

<div class="frame">
  <header class="truncate">{visit.app.label}</header>
  <main>
    <Page title={titleOf(visit, page.document)} footer={hasButtons ? buttons : undefined}>
      {#snippet subtitle()}
        {type.label}
        <StatusBadge {type} status={page.document.status} />
      {/snippet}

      {#if changed}
        <section class="card padded stack" {@attach reveal}>
          <Banner tone="amber">
            This has changed since you opened it, so your answer was not taken. Look again, then
            send it once more.
          </Banner>
          {#if changed.length > 0}<ChangeTable rows={changed} before="Was" after="Now" />{/if}
        </section>
      {:else if visit.isAnswered && !editor.draft}
        <div {@attach reveal}>
          <Banner tone="green" icon={Check}>
            {hasButtons
              ? 'Thank you. Your answer has arrived.'
              : 'Thank you. Your answer has arrived, and there is nothing more to do.'}
          </Banner>
        </div>
      {/if}
      {#if editor.preview}<DocumentForm {type} {editor} />{/if}
      <p class="small soft">This link works until {formatMoment(page.visitor.expiresAt)}.</p>
    </Page>
  </main>
</div>

<style>
  .frame {
    position: fixed;
    inset: 0;
    display: flex;
    flex-direction: column;
    padding: env(safe-area-inset-top) env(safe-area-inset-right) env(safe-area-inset-bottom)
      env(safe-area-inset-left);
    background: var(--frame);
  }
  header {
    flex: none;
    padding: var(--space-3) var(--gutter);
    color: var(--on-frame);
    font-weight: 700;
  }
  main {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-height: 0;
    background: var(--paper);
  }
  .bar,
  .cluster {
    gap: var(--space-2);
  }
  .cluster {
    justify-content: end;
  }
</style>
