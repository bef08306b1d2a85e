<!-- @component Takes a signature that is drawn, or a typed name that stands for one. -->
<script lang="ts">
  import Button from '../../ui/Button.svelte';
  import Dialog from '../../ui/Dialog.svelte';
  import Form from '../../ui/Form.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import { flatten } from './images';
  import Pad from './Pad.svelte';

  interface Props {
    title: string;
    onsign: (file: File) => void;
    onclose: () => void;
  }

  const [WIDTH, HEIGHT, MARGIN] = [1000, 450, 60];
  const INK = '#101c4a';
  const PEN = { penColor: INK, minWidth: 0.8, maxWidth: 2.6 };

  let { title, onsign, onclose }: Props = $props();
  let pad = $state<Pad>();
  let sheet = $state<HTMLCanvasElement>();
  let name = $state('');

  $effect(() => {
    const context = sheet?.getContext('2d');
    if (!context) return;
    context.reset();
    Object.assign(context, { font: 'italic 96px serif', fillStyle: INK, textAlign: 'center' });
    context.fillText(name.trim(), WIDTH / 2, HEIGHT * 0.74, WIDTH - 2 * MARGIN);
  });

  async function sign(): Promise<void> {
    const drawing = pad?.drawing();
    if (!sheet || (!drawing && !name.trim())) {
      throw new Error('Sign in the box, or type your name.');
    }
    const type = 'image/png';
    const image = await flatten(drawing ? [sheet, drawing] : [sheet], type);
    onsign(new File([image], `${name.trim() || title}.png`, { type }));
    onclose();
  }

  function clear(): void {
    name = '';
    pad?.clear();
  }
</script>

<Dialog {title} {onclose}>
  <Form submit="Done" onsubmit={sign}>
    <!-- With the focus in the name, a tablet's keyboard would cover the space to sign in. -->
    <!-- svelte-ignore a11y_autofocus -->
    <div class="sheet" role="img" aria-label="Space to sign in" tabindex="-1" autofocus>
      <canvas bind:this={sheet} width={WIDTH} height={HEIGHT}></canvas>
      <Pad bind:this={pad} width={WIDTH} height={HEIGHT} pen={PEN} />
    </div>
    <div class="typed">
      <Labelled label="Or type your name">
        {#snippet children(control)}
          <input {...control} maxlength="80" autocomplete="off" bind:value={name} />
        {/snippet}
      </Labelled>
      <Button onclick={clear}>Clear</Button>
    </div>
  </Form>
</Dialog>

<style>
  .sheet {
    position: relative;
    overflow: hidden;
    border: 1px solid var(--edge);
    border-radius: var(--radius);
    background: linear-gradient(#b9bdb8 0 0) no-repeat 50% 79% / 88% 1px #fff;
  }
  canvas {
    display: block;
    width: 100%;
  }
  .typed {
    display: grid;
    grid-template-columns: 1fr auto;
    align-items: end;
    gap: var(--space-2);
  }
</style>
