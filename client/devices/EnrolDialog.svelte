<script lang="ts">
  import { encode } from 'uqr';
  import { LONGEST_DEVICE_NAME } from '#shared/model/device';
  import { findPeople } from '../admin/people';
  import { nameOf } from '../field/format';
  import { formatMoment } from '../language/format';
  import { useReplica } from '../session/live-replica.svelte';
  import { session } from '../session/session.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import Copyable from '../ui/Copyable.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Form from '../ui/Form.svelte';
  import Labelled from '../ui/Labelled.svelte';
  import Picker, { type Option } from '../ui/Picker.svelte';
  import TextField from '../ui/TextField.svelte';

  let { onclose }: { onclose: () => void } = $props();
  const live = useReplica();
  const isLocal = ['localhost', '127.0.0.1', '[::1]'].includes(location.hostname);
  let username = $state<string | null>(null);
  let name = $state('');
  let code = $state.raw<{ token: string; expiresAt: string }>();
  const user = $derived(username ? nameOf(live.current, username) : '');

  function search(query: string, limit: number): Option[] {
    const people = [...live.current.people.values()].filter(({ active }) => active);
    return findPeople(people, query, limit);
  }

  async function issue(): Promise<void> {
    if (!username) throw new Error('Pick the user who will work on this device.');
    const body = { username, name: name.trim() || undefined };
    code = await session.request('/enrolments', { method: 'POST', body });
  }

  function outline(rows: boolean[][]): string {
    const squares = rows.map((row, y) => row.map((on, x) => (on ? `M${x} ${y}h1v1h-1z` : '')));
    return squares.flat().join('');
  }
</script>

<Dialog title="Enrol a device" {onclose}>
  {#if code}
    <!-- After the #, the code reaches no log. -->
    {const link = $derived(`${location.origin}/enrol#${code.token}`)}
    {const { data, size } = $derived(encode(link, { ecc: 'M', border: 4 }))}
    <svg viewBox="0 0 {size} {size}" role="img" aria-label="QR code" shape-rendering="crispEdges">
      <path d={outline(data)} />
    </svg>
    {const end = $derived(formatMoment(code.expiresAt))}
    <p>Scan this with the device’s camera. It signs in {user} once, until {end}.</p>
    {#if isLocal}
      <Banner tone="amber">
        This address works only on this computer. Open Admin at the one that devices use.
      </Banner>
    {/if}
    <Copyable label="Link" value={link} />
    <Button variant="primary" onclick={onclose}>Done</Button>
  {:else}
    <Form submit="Show code" onsubmit={issue}>
      <Labelled label="User">
        {#snippet children(control)}
          <Picker {control} picked={user} {search} onchange={(value) => (username = value)} />
        {/snippet}
      </Labelled>
      <TextField
        label="Device name"
        help="Optional. Such as the number on its label."
        autocomplete="off"
        maxlength={LONGEST_DEVICE_NAME}
        bind:value={name}
      />
    </Form>
  {/if}
</Dialog>

<style>
  /* Cameras want dark on light, whatever the theme. */
  svg {
    flex: none;
    width: min(16rem, 100%);
    margin-inline: auto;
    border-radius: var(--radius);
    background: #fff;
    fill: #000;
  }
</style>
