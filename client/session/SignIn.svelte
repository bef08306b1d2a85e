<script lang="ts">
  import NotSecure from '../devices/NotSecure.svelte';
  import Banner from '../ui/Banner.svelte';
  import { request } from './api';
  import SignInForm from './SignInForm.svelte';
  import Welcome from './Welcome.svelte';

  const setup = request<{ needed: boolean }>('/setup').catch(() => ({ needed: false }));
</script>

<Welcome title="Welcome back">
  <NotSecure />
  {#await setup then { needed }}
    {#if needed}
      <Banner>There are no users yet. Open the set-up link that the server printed.</Banner>
    {/if}
  {/await}
  <SignInForm />
  {#await import('../language/LanguageChoice.svelte') then { default: LanguageChoice }}
    <LanguageChoice />
  {/await}
</Welcome>
