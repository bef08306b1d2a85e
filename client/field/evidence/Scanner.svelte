<!-- @component Reads a barcode from the camera, or from a photo of one. -->
<script lang="ts">
  import Images from '@lucide/svelte/icons/images';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import { codesIn } from './barcodes';
  import FileButton from './FileButton.svelte';

  const PAUSE_MS = 150;
  const CAMERA = { video: { facingMode: 'environment', width: { ideal: 1280 } } };

  let { onscan, onclose }: { onscan: (code: string) => void; onclose: () => void } = $props();
  let hasCamera = $state(true);
  let failure = $state<string>();
  let choices = $state.raw<readonly string[]>([]);

  /** A label often has several codes, and only the user knows which is meant. */
  function offer(codes: readonly string[]): void {
    const [only, other] = codes;
    if (only && !other && choices.length === 0) onscan(only);
    else choices = [...choices, ...codes.filter((code) => !choices.includes(code))];
  }

  async function watch(video: HTMLVideoElement, signal: AbortSignal): Promise<void> {
    const stream = await navigator.mediaDevices.getUserMedia(CAMERA);
    try {
      video.srcObject = stream;
      if (!signal.aborted) await video.play();
      while (!signal.aborted) {
        const codes = await codesIn(video);
        if (!signal.aborted) offer(codes);
        await new Promise((resolve) => setTimeout(resolve, PAUSE_MS));
      }
    } finally {
      for (const track of stream.getTracks()) track.stop();
    }
  }

  function start(video: HTMLVideoElement): () => void {
    const closing = new AbortController();
    watch(video, closing.signal).catch(() => (hasCamera = false));
    return () => closing.abort();
  }

  async function read([photo]: File[]): Promise<void> {
    const codes = photo ? await codesIn(photo).catch(() => []) : [];
    failure = codes.length > 0 ? undefined : 'No barcode could be read in that photo.';
    offer(codes);
  }
</script>

<Dialog title="Scan a barcode" {onclose}>
  {#if hasCamera}
    <video muted playsinline aria-label="Camera" {@attach start}></video>
  {:else}
    <Banner>The camera cannot be used here. Take a photo of the code, or type it.</Banner>
  {/if}
  {#if failure}<Banner tone="red">{failure}</Banner>{/if}
  {#if choices.length > 0}
    <p>There are several codes. Which do you mean?</p>
    {#each choices as code (code)}<Button onclick={() => onscan(code)}>{code}</Button>{/each}
  {/if}
  <div class="cluster spread">
    <FileButton icon={Images} label="Use a photo" accept="image/*" onpick={read} />
    <Button onclick={onclose}>Type it instead</Button>
  </div>
</Dialog>

<style>
  video {
    width: 100%;
    aspect-ratio: 4 / 3;
    border-radius: var(--radius);
    background: var(--frame);
    object-fit: cover;
  }
</style>
