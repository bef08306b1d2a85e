<script lang="ts">
  import type { SignInWays } from '#shared/model/sign-in';
  import { request } from '../../session/api';
  import { connectProvider } from '../../session/provider';
  import Dialog from '../../ui/Dialog.svelte';
  import Disclosure from '../../ui/Disclosure.svelte';
  import Form from '../../ui/Form.svelte';
  import TextField from '../../ui/TextField.svelte';
  import SignInList from './SignInList.svelte';

  let { onclose }: { onclose: () => void } = $props();
  let provider = $state<string | null>();
  let current = $state('');

  request<SignInWays>('/login').then((ways) => (provider = ways.provider), console.warn);
</script>

<Dialog title="Your sign-ins" {onclose}>
  <SignInList owner="/me">
    {#snippet footer({ hasPassword, isConnected })}
      {#if provider && hasPassword}
        <Disclosure
          label={isConnected ? `Connect another account at ${provider}` : `Connect ${provider}`}
        >
          <Form submit="Continue with {provider}" onsubmit={() => connectProvider(current)}>
            <TextField
              label="Current password"
              help="From then on, either way signs you in to this account."
              type="password"
              autocomplete="current-password"
              required
              bind:value={current}
            />
          </Form>
        </Disclosure>
      {/if}
    {/snippet}
  </SignInList>
</Dialog>
