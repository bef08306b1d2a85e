<script lang="ts">
  import { untrack } from 'svelte';
  import { provideFormSource } from '../session/form-source';
  import Welcome from '../session/Welcome.svelte';
  import Button from '../ui/Button.svelte';
  import Loading from '../ui/Loading.svelte';
  import { Visit } from './visit.svelte';
  import VisitForm from './VisitForm.svelte';

  let { token }: { token: string } = $props();
  const visit = new Visit(untrack(() => token));
  provideFormSource(visit.live);
  void visit.open();

  function retry(): void {
    if (visit.stage === 'unreachable') void visit.open();
  }

  function warnOfUnsent(event: BeforeUnloadEvent): void {
    if (visit.stage === 'open' && visit.draft()) event.preventDefault();
  }
</script>

<svelte:window ononline={retry} onbeforeunload={warnOfUnsent} />

{#if visit.stage === 'loading'}
  <Loading />
{:else if visit.stage === 'open' && visit.page}
  <VisitForm {visit} page={visit.page} />
{:else if visit.stage === 'unreachable'}
  <Welcome title="No connection">
    <p>The document could not be fetched just now. Check that you are online.</p>
    <Button variant="primary" onclick={retry}>Try again</Button>
  </Welcome>
{:else if visit.stage === 'ended'}
  <Welcome title="This link no longer works">
    <p>It has expired or been withdrawn, or a part of it is missing.</p>
    <p class="soft">Whoever sent it to you can send a new one.</p>
  </Welcome>
{:else if visit.stage === 'thanked'}
  <Welcome title="Thank you" brand={visit.app.label}>
    <p role="status">Your answer has arrived. You can close this page.</p>
  </Welcome>
{:else}
  <Welcome title="Nothing more to do">
    <p>This document is no longer waiting for you. You can close this page.</p>
  </Welcome>
{/if}
