<!-- @component Where a scanned code leads. Nothing happens until its user taps. -->
<script lang="ts">
  import { translate } from '../language/translate.svelte';
  import { request } from '../session/api';
  import { arrive } from '../session/arrive';
  import { session, type SignIn } from '../session/session.svelte';
  import Welcome from '../session/Welcome.svelte';
  import Banner from '../ui/Banner.svelte';
  import Button from '../ui/Button.svelte';
  import Form from '../ui/Form.svelte';
  import Loading from '../ui/Loading.svelte';
  import { nameDevice } from './facts';
  import NotSecure from './NotSecure.svelte';

  const call = { method: 'POST', body: { token: location.hash.slice(1) } } as const;
  const preview = request<{ displayName: string }>('/enrol/preview', call);
  const before = session.current;

  async function enrol(): Promise<void> {
    const { name, ...signIn } = await request<SignIn & { name: string | null }>('/enrol', call);
    if (name) nameDevice(name);
    await arrive(signIn);
  }
</script>

<svelte:window onhashchange={() => location.reload()} />

<Welcome title="Set up this device">
  <NotSecure />
  {#await preview}
    <Loading />
  {:then { displayName }}
    <Form submit="Sign in as {displayName}" onsubmit={enrol}>
      <p>You stay signed in here, and your work is downloaded for use without a connection.</p>
      {#if before}
        <Banner tone="amber">
          This ends the sign-in of {before.user.displayName}. Any unsent work of theirs stays on
          this device until they sign in again.
        </Banner>
      {/if}
    </Form>
  {:catch error}
    <Banner tone="red">{translate(error.message)}</Banner>
    <Button onclick={() => location.replace('/')}>Open Docket</Button>
  {/await}
</Welcome>
