<script lang="ts">
  import NotSecure from '../devices/NotSecure.svelte';
  import { request } from '../session/api';
  import Fetched from '../session/Fetched.svelte';
  import NewPassword from '../session/NewPassword.svelte';
  import { session, type SignIn } from '../session/session.svelte';
  import Welcome from '../session/Welcome.svelte';
  import Button from '../ui/Button.svelte';
  import Form from '../ui/Form.svelte';
  import SampleChoice from './SampleChoice.svelte';

  let { ondone }: { ondone: () => void } = $props();
  let password = $state('');
  let sample = $state<string | null>('inspections');

  function leave(): void {
    history.replaceState(null, '', '/');
    ondone();
  }

  async function finish(): Promise<void> {
    const body = { token: location.hash.slice(1), password, sample };
    session.begin(await request<SignIn>('/setup', { method: 'POST', body }));
    leave();
  }
</script>

<Welcome title="Set up Docket">
  <NotSecure />
  <Fetched path="/setup">
    {#snippet children({ needed }: { needed: boolean })}
      {#if needed}
        <Form submit="Finish set-up" onsubmit={finish}>
          <NewPassword
            label="Password"
            help="For the first user, whose username is admin."
            bind:value={password}
          />
          <SampleChoice orNone bind:value={sample} />
        </Form>
      {:else}
        <p>This server is already set up.</p>
        <Button variant="primary" onclick={leave}>Open Docket</Button>
      {/if}
    {/snippet}
  </Fetched>
</Welcome>
