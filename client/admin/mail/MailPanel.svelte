<script lang="ts">
  import Fetched, { type Reloadable } from '../../session/Fetched.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { session } from '../../session/session.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Form from '../../ui/Form.svelte';
  import { notices } from '../../ui/notices.svelte';
  import TextField from '../../ui/TextField.svelte';
  import MailForm, { type MailSettings } from './MailForm.svelte';

  const live = useReplica();
  let settings = $state<Reloadable>();
  let to = $state(live.untracked.user.email ?? '');

  async function sendTest(): Promise<void> {
    await session.request('/mail/test', { method: 'POST', body: { to } });
    notices.tell('success', `The mail server took the message for ${to}.`);
  }
</script>

<Fetched bind:this={settings} path="/mail">
  {#snippet children(saved: MailSettings)}
    {#if saved.source === 'none'}
      <Banner tone="amber">No mail server is set, so emails wait in the outbox.</Banner>
    {/if}
    <section class="card padded stack">
      <h2>Mail server</h2>
      {#if saved.source === 'environment'}
        <p>It is set by DOCKET_SMTP_URL on the server. Emails come from {saved.from}.</p>
      {:else}
        {#key saved}<MailForm {saved} onchange={() => settings?.reload()} />{/key}
      {/if}
    </section>
    {#if saved.source !== 'none'}
      <section class="card padded stack">
        <h2>Test message</h2>
        <Form submit="Send test" onsubmit={sendTest}>
          <TextField label="Send to" type="email" required bind:value={to} />
        </Form>
      </section>
    {/if}
  {/snippet}
</Fetched>
