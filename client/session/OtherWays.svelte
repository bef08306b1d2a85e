<!-- @component What there is for someone who has no password, or has forgotten it. -->
<script lang="ts">
  import type { SignInWays } from '#shared/model/sign-in';
  import { translate } from '../language/translate.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import { request } from './api';
  import { signInWithProvider } from './provider';

  let provider = $state<string | null>();
  let failure = $state<string>();

  function ask(): void {
    request<SignInWays>('/login').then((ways) => (provider = ways.provider), console.warn);
  }

  function begin(): void {
    failure = undefined;
    signInWithProvider().catch((error) => (failure = error.message));
  }

  ask();
</script>

<svelte:window ononline={ask} />

{#if provider}<Button onclick={begin}>Continue with {provider}</Button>{/if}
{#if failure}<Banner tone="red">{translate(failure)}</Banner>{/if}
<Button variant="quiet" onclick={() => location.assign('/reset')}>Forgot your password?</Button>
