<!-- @component Asks for a reset link, or is where one leads. Opening it changes nothing. -->
<script lang="ts">
  import type { SignInWays } from '#shared/model/sign-in';
  import { translate } from '../language/translate.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import Form from '../ui/Form.svelte';
  import Loading from '../ui/Loading.svelte';
  import TextField from '../ui/TextField.svelte';
  import { request } from './api';
  import { arrive } from './arrive';
  import NewPassword from './NewPassword.svelte';
  import { session } from './session.svelte';
  import Welcome from './Welcome.svelte';

  const token = location.hash.slice(1);
  const before = session.current?.user;
  const opening: Promise<Partial<SignInWays & { username: string }>> = token
    ? request('/reset/preview', { method: 'POST', body: { token } })
    : request('/login');
  let asker = $state(before?.username ?? '');
  let password = $state('');
  let isAsked = $state(false);

  async function ask(): Promise<void> {
    await request('/reset/email', { method: 'POST', body: { username: asker } });
    isAsked = true;
  }

  async function reset(): Promise<void> {
    await arrive(await request('/reset', { method: 'POST', body: { token, password } }));
  }
</script>

<svelte:window onhashchange={() => location.reload()} />

<Welcome title="Reset your password">
  {#await opening}
    <Loading />
  {:then { username, canMail }}
    {#if username}
      <Form submit="Save and sign in" onsubmit={reset}>
        <TextField label="Username" autocomplete="username" readonly value={username} />
        <NewPassword
          label="New password"
          help="Your other devices will ask for it. Their unsent work is kept."
          bind:value={password}
        />
        {#if before && before.username !== username}
          <Banner tone="amber">
            This ends the sign-in of {before.displayName}. Any unsent work of theirs stays on this
            device until they sign in again.
          </Banner>
        {/if}
      </Form>
    {:else if isAsked}
      <Banner>
        If that account has an email address, a link is on its way. It works for an hour. If none
        comes, ask an admin for one.
      </Banner>
    {:else if canMail}
      <Form submit="Email me a link" onsubmit={ask}>
        <TextField
          label="Username or email"
          autocomplete="username"
          autocapitalize="none"
          spellcheck="false"
          required
          bind:value={asker}
        />
      </Form>
    {:else}
      <p>Ask an admin for a link with which you can choose a new one.</p>
    {/if}
  {:catch error}
    <Banner tone="red">{translate(error.message)}</Banner>
  {/await}
  <Button variant="quiet" onclick={() => location.replace('/')}>Back to Docket</Button>
</Welcome>
