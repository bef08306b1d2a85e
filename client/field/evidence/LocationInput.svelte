<script lang="ts">
  import LocateFixed from '@lucide/svelte/icons/locate-fixed';
  import { placeOf } from '#shared/fields/location';
  import Button from '../../ui/Button.svelte';
  import { formatDegrees } from '../format';
  import type { InputProps } from '../inputs/input';

  /** A first fix is often far off, so better ones are awaited until it is this good, or this late. */
  const GOOD_METRES = 10;
  const PATIENCE_MS = 30_000;

  let { value, control, onchange }: InputProps = $props();
  const place = $derived(typeof value === 'string' ? undefined : placeOf(value));
  let isLocating = $state(false);
  let failure = $state<string>();

  $effect(() => {
    if (!isLocating) return;
    let best = Infinity;
    const stop = (reason: string): void => {
      isLocating = false;
      if (best === Infinity) failure = `${reason} You can type it instead.`;
    };
    const take = ({ coords: { latitude, longitude, accuracy } }: GeolocationPosition): void => {
      if (accuracy >= best) return;
      best = accuracy;
      onchange({ latitude, longitude, accuracy: Math.ceil(accuracy) });
      if (accuracy <= GOOD_METRES) isLocating = false;
    };
    const refuse = (error: GeolocationPositionError): void => {
      if (error.code === error.PERMISSION_DENIED) stop('Docket may not use the location here.');
    };
    const watch = navigator.geolocation.watchPosition(take, refuse, { enableHighAccuracy: true });
    const timer = setTimeout(stop, PATIENCE_MS, 'This device cannot find its location.');
    return () => {
      navigator.geolocation.clearWatch(watch);
      clearTimeout(timer);
    };
  });

  function type(text: string): void {
    isLocating = false;
    failure = undefined;
    onchange(text || null);
  }

  function toggle(): void {
    failure = undefined;
    isLocating = !isLocating;
  }
</script>

<div>
  <input
    {...control}
    autocomplete="off"
    placeholder="Latitude, longitude"
    bind:value={() => (place ? formatDegrees(place) : String(value ?? '')), type}
  />
  <Button icon={LocateFixed} onclick={toggle}>{isLocating ? 'Stop' : 'Locate'}</Button>
</div>
<p class="small soft" role="status">
  {failure}
  {#if place?.accuracy}Accurate to {place.accuracy} m.{/if}
  {#if isLocating}Finding your location…{/if}
</p>

<style>
  div {
    display: flex;
    gap: var(--space-2);
  }
  p {
    margin-top: var(--space-1);
  }
</style>
