<!-- @component A clear sheet to draw on, laid over its parent. -->
<script lang="ts">
  import SignaturePad, { type Options } from 'signature_pad';

  /** The size is that of the drawing, however large it is shown. */
  let { width, height, pen }: { width: number; height: number; pen: Options } = $props();
  let canvas = $state<HTMLCanvasElement>();
  let pad: SignaturePad | undefined;

  /** Undefined while nothing is drawn. */
  export function drawing(): HTMLCanvasElement | undefined {
    return pad?.isEmpty() ? undefined : canvas;
  }

  export function clear(): void {
    canvas?.getContext('2d')?.resetTransform();
    pad?.clear();
  }

  function start(element: HTMLCanvasElement): () => void {
    const started = (pad = new SignaturePad(element, pen));
    // Measured for each stroke, since the tablet may have been turned after the last.
    started.addEventListener('beginStroke', () => {
      const scale = element.width / element.clientWidth;
      element.getContext('2d')?.setTransform(scale, 0, 0, scale, 0, 0);
    });
    return () => started.off();
  }
</script>

<canvas bind:this={canvas} {width} {height} {@attach start}></canvas>

<style>
  canvas {
    position: absolute;
    inset: 0;
    width: 100%;
    height: 100%;
    cursor: crosshair;
  }
</style>
