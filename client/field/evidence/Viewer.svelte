<!-- @component One file at full size, with what can be done to it. -->
<script lang="ts">
  import ChevronLeft from '@lucide/svelte/icons/chevron-left';
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import Download from '@lucide/svelte/icons/download';
  import Pencil from '@lucide/svelte/icons/pencil';
  import Trash from '@lucide/svelte/icons/trash-2';
  import type { FileValue } from '#shared/files/file';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import { useFormSource } from '../../session/form-source';
  import { attempt } from '../../ui/attempt';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Loading from '../../ui/Loading.svelte';
  import { notices } from '../../ui/notices.svelte';
  import { saveFile } from '../../ui/save-file';
  import { photoOf } from './images';
  import type { Intake } from './intake.svelte';
  import Pad from './Pad.svelte';
  import { Sighting } from './sighting.svelte';
  import { formatSize, uploadOf } from './wording';

  interface Props {
    file: FileValue;
    index: number;
    count: number;
    intake?: Intake;
    onclose: () => void;
  }

  const EXPLANATIONS: Partial<Record<Sighting['state'], string>> = {
    pending: 'This is still on the device that added it. It shows here once it has arrived.',
    away: 'This is not on this device. It shows here once there is a connection.',
    withheld: 'You can no longer see this file.',
  };
  const RED_PEN = { penColor: '#ff2d1a', minWidth: 2.5, maxWidth: 3.5 };

  let { file, index = $bindable(), count, intake, onclose }: Props = $props();
  const live = useFormSource();
  const sighting = new Sighting(() => file, 'whole');
  const problem = $derived(uploadOf(live.current, file)?.reason ?? EXPLANATIONS[sighting.state]);
  let width = $state(0);
  let height = $state(0);
  let isDrawing = $state(false);
  let isKeeping = $state(false);
  let pad = $state<Pad>();

  async function contentOf(wanted: FileValue): Promise<Blob> {
    const content = await (await live.untracked.files()).open(wanted);
    if (!content) throw new Error(EXPLANATIONS.pending);
    return content.blob;
  }

  async function download(): Promise<void> {
    saveFile(await contentOf(file), file.name);
  }

  async function keepDrawing(): Promise<void> {
    const [replaces, drawing, taker] = [file, pad?.drawing(), intake];
    if (drawing) {
      const drawn = await photoOf(await contentOf(replaces), replaces.name, drawing);
      await taker?.add([{ file: drawn, isReady: true, replaces }]);
    }
    isDrawing = false;
  }

  /** Storing takes seconds on a slow tablet, and a stroke made meanwhile would be lost. */
  async function finish(): Promise<void> {
    isKeeping = true;
    await attempt(keepDrawing);
    isKeeping = false;
  }

  async function remove(): Promise<void> {
    const [removed, taker] = [file, intake];
    const question = { title: `Remove ${file.name}?`, yes: 'Remove', danger: true };
    if (!(await notices.confirm({ ...question, message: 'It leaves this field.' }))) return;
    onclose();
    await taker?.remove(removed);
  }

  function step(by: number): void {
    index = (index + by + count) % count;
  }
</script>

<div class={{ wide: sighting.url ?? sighting.state === 'loading' }}>
  <Dialog title={file.name} {onclose}>
    {#if sighting.url}
      <figure inert={isKeeping}>
        <img
          src={sighting.url}
          alt={file.name}
          bind:naturalWidth={width}
          bind:naturalHeight={height}
        />
        {#if isDrawing}<Pad bind:this={pad} {width} {height} pen={RED_PEN} />{/if}
      </figure>
    {:else if sighting.state === 'loading'}
      <Loading />
    {/if}
    {#if problem}<Banner tone="amber">{translate(problem)}</Banner>{/if}
    <div class="cluster spread">
      {#if isKeeping}
        <p class="soft keeping" role="status">
          {plural(1, 'Storing # photo…', 'Storing # photos…')}
        </p>
      {:else if isDrawing}
        <p class="soft">Draw with a finger, a pen or the mouse.</p>
        <div class="cluster">
          <Button onclick={() => (isDrawing = false)}>Cancel</Button>
          <Button onclick={() => pad?.clear()}>Clear</Button>
          <Button variant="primary" onclick={finish}>Done</Button>
        </div>
      {:else}
        <div class="cluster">
          {#if count > 1}
            <Button icon={ChevronLeft} aria-label="Previous" onclick={() => step(-1)} />
            <Button icon={ChevronRight} aria-label="Next" onclick={() => step(1)} />
          {/if}
          <p class="small soft">
            {count > 1 ? `${index + 1} of ${count} · ` : ''}{formatSize(file.size)}
          </p>
        </div>
        <div class="cluster">
          {#if intake}<Button
              variant="quiet"
              icon={Trash}
              aria-label="Remove"
              onclick={remove}
            />{/if}
          {#if intake?.field.type === 'photo' && sighting.url && width > 0}
            <Button icon={Pencil} onclick={() => (isDrawing = true)}>Draw</Button>
          {/if}
          {#if sighting.state === 'ready'}
            <Button icon={Download} onclick={() => attempt(download)}>Download</Button>
          {/if}
        </div>
      {/if}
    </div>
  </Dialog>
</div>

<style>
  .wide > :global(dialog) {
    width: min(60rem, 100vw - 2 * var(--space-2));
  }
  .keeping {
    line-height: var(--touch);
  }
  figure {
    position: relative;
    justify-self: center;
  }
  img {
    display: block;
    max-width: 100%;
    max-height: calc(100dvh - 15rem);
    border-radius: var(--radius);
  }
</style>
