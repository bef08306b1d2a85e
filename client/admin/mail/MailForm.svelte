<script lang="ts" module>
  export interface MailSettings {
    readonly source: 'none' | 'saved' | 'environment';
    readonly host?: string;
    readonly port?: number;
    readonly security?: 'starttls' | 'tls' | 'none';
    readonly username?: string;
    readonly from?: string;
    readonly hasPassword?: boolean;
  }
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { session } from '../../session/session.svelte';
  import { attempt } from '../../ui/attempt';
  import Button from '../../ui/Button.svelte';
  import Form from '../../ui/Form.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import { notices } from '../../ui/notices.svelte';
  import TextField from '../../ui/TextField.svelte';

  let { saved, onchange }: { saved: MailSettings; onchange: () => void } = $props();
  const {
    host = '',
    port = 587,
    security = 'starttls',
    username = '',
    from = '',
  } = untrack(() => saved);
  const form = $state({ host, port: String(port), security, username, password: '', from });

  async function save(): Promise<void> {
    const body = {
      ...form,
      port: Number(form.port),
      username: form.username.trim() || undefined,
      password: form.password || undefined,
    };
    await session.request('/mail', { method: 'PUT', body });
    notices.tell('success', 'The mail server is saved.');
    onchange();
  }

  async function forget(): Promise<void> {
    const message = 'Emails wait in the outbox until another is set.';
    const question = { title: 'Forget this mail server?', message, yes: 'Forget', danger: true };
    if (!(await notices.confirm(question))) return;
    await session.request('/mail', { method: 'DELETE' });
    onchange();
  }
</script>

<Form submit="Save" onsubmit={save}>
  <div class="across">
    <TextField
      label="Host"
      autocomplete="off"
      autocapitalize="none"
      required
      bind:value={form.host}
    />
    <TextField
      label="Port"
      inputmode="numeric"
      pattern="\s*\d+\s*"
      required
      bind:value={form.port}
    />
    <Labelled label="Encryption">
      {#snippet children(control)}
        <select {...control} bind:value={form.security}>
          <option value="starttls">STARTTLS (usually port 587)</option>
          <option value="tls">TLS (usually port 465)</option>
          <option value="none">None</option>
        </select>
      {/snippet}
    </Labelled>
    <TextField
      label="Username"
      autocomplete="off"
      autocapitalize="none"
      bind:value={form.username}
    />
    <TextField
      label="Password"
      type="password"
      autocomplete="new-password"
      help={saved.hasPassword
        ? 'The saved one stays, unless you change the host, port or username.'
        : undefined}
      bind:value={form.password}
    />
    <TextField
      label="Sender"
      help="Such as Docket <docket@example.com>"
      required
      bind:value={form.from}
    />
  </div>
</Form>
{#if saved.source === 'saved'}
  <div><Button onclick={() => attempt(forget)}>Forget this server</Button></div>
{/if}

<style>
  .across {
    --column: 15rem;
  }
</style>
