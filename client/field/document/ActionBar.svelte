<script lang="ts">
  import Trash from '@lucide/svelte/icons/trash-2';
  import Undo from '@lucide/svelte/icons/undo-2';
  import type { DocumentType } from '#shared/model/app';
  import { explain } from '../../language/translate.svelte';
  import type { Replica } from '../../replica/replica';
  import type { Request } from '../../replica/send';
  import { documentPath, listPath, useNavigation } from '../../session/navigation';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import { notices } from '../../ui/notices.svelte';
  import { announcePrediction, announceStorageFailure } from '../messages';
  import type { Editor } from './editor.svelte';

  let { type, editor }: { type: DocumentType; editor: Editor<Replica> } = $props();
  const id = $props.id();
  const navigation = useNavigation();
  const { isNew } = $derived(editor.subject());
  // An action that is for others is left out. One that the user can still earn says what it lacks.
  const offers = $derived(
    editor.preview?.offers.filter(({ problem }) => problem?.code !== 'forbidden') ?? [],
  );
  const leading = $derived(offers.find(({ problem }) => !problem));
  const maySave = $derived(isNew || editor.draft !== undefined);

  async function send(label: string, what: Pick<Request, 'action' | 'delete'> = {}): Promise<void> {
    const { live } = editor;
    const subject = editor.subject();
    const sent = await editor.send(label, what);
    if (!sent) return;
    if (!live.current.document(subject.document)) {
      navigation.navigate(listPath(subject.type), { replace: true });
    } else if (subject.isNew) {
      navigation.navigate(documentPath(subject.type, subject.document), { replace: true });
    }
    announcePrediction(sent, navigation, live.current);
    if (what.action) requestAnimationFrame(showStatus);
  }

  /** On a phone the heading scrolls away, and with it the sign that the action has worked. */
  function showStatus(): void {
    const heading = document.querySelector('main header');
    if (heading && heading.getBoundingClientRect().top < 0) {
      heading.scrollIntoView({ block: 'end' });
    }
  }

  async function discard(): Promise<void> {
    const title = 'Discard your changes?';
    const message = 'All that you have typed here since the last save goes.';
    if (!(await notices.confirm({ title, message, yes: 'Discard', danger: true }))) return;
    if (isNew) navigation.navigate(listPath(type.name), { replace: true });
    await editor.discard().catch(announceStorageFailure);
  }

  async function remove(): Promise<void> {
    const title = `Delete this ${type.label.toLowerCase()}?`;
    const question = { title, message: 'It goes for everyone.', yes: 'Delete', danger: true };
    if (await notices.confirm(question)) await send('Delete', { delete: true });
  }
</script>

<div class="stack bar">
  {#if editor.isAtRisk}
    <Banner tone="red">
      Not saved: this device could not store your changes. Keep this page open, free some space,
      then press Save.
      {#snippet actions()}
        {#await import('../../devices/RescueButton.svelte') then { default: RescueButton }}
          <RescueButton />
        {/await}
      {/snippet}
    </Banner>
  {:else if editor.refusal}
    <Banner tone="red">{explain(editor.refusal)}</Banner>
  {/if}
  <div class="cluster">
    <div class="reasons small soft">
      {#each offers as { action, problem } (action.name)}
        {#if problem}<p id="{id}-{action.name}">{explain(problem)}</p>{/if}
      {/each}
    </div>
    <div class="cluster">
      {#if editor.draft}
        <Button variant="quiet" icon={Undo} aria-label="Discard changes" onclick={discard} />
      {/if}
      {#if !isNew && editor.preview?.rights.delete}
        <Button variant="quiet" icon={Trash} aria-label="Delete" onclick={remove} />
      {/if}
      {#if maySave || editor.preview?.rights.edit.size}
        <Button
          variant={leading ? 'plain' : 'primary'}
          disabled={!maySave}
          onclick={() => send('Save')}
        >
          Save
        </Button>
      {/if}
      {#each offers as { action, problem } (action.name)}
        <Button
          variant={action === leading?.action ? 'primary' : 'plain'}
          disabled={problem !== undefined}
          aria-describedby={problem && `${id}-${action.name}`}
          onclick={() => send(action.label, { action: action.name })}
        >
          {action.label}
        </Button>
      {/each}
    </div>
  </div>
</div>

<style>
  .bar,
  .cluster {
    gap: var(--space-2);
  }
  .cluster {
    justify-content: end;
  }
  .reasons:has(p) {
    flex: 1 1 16rem;
  }
</style>
