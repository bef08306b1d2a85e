<script lang="ts" module>
  import type { ProviderSettings } from '#shared/model/sign-in';

  export interface SavedProvider {
    readonly redirectUri: string;
    readonly provider: ProviderSettings | null;
    readonly hasSecret: boolean;
  }
</script>

<script lang="ts">
  import { untrack } from 'svelte';
  import { PROVIDER_DEFAULTS } from '#shared/model/sign-in';
  import { session } from '../../session/session.svelte';
  import { attempt } from '../../ui/attempt';
  import Button from '../../ui/Button.svelte';
  import Form from '../../ui/Form.svelte';
  import { notices } from '../../ui/notices.svelte';
  import TextField from '../../ui/TextField.svelte';
  import GroupMappings from './GroupMappings.svelte';

  const EXACT = { autocomplete: 'off', autocapitalize: 'none', spellcheck: false } as const;

  let { saved, onchange }: { saved: SavedProvider; onchange: () => void } = $props();
  const blank = { label: '', issuer: '', clientId: '', mappings: [], ...PROVIDER_DEFAULTS };
  const before = untrack(() => saved.provider) ?? blank;
  const form = $state({ ...before, clientSecret: '', days: String(before.days) });

  async function save(): Promise<void> {
    const body = { ...form, clientSecret: form.clientSecret || undefined, days: Number(form.days) };
    await session.request('/provider', { method: 'PUT', body });
    notices.tell('success', 'The provider answered, and is saved.');
    onchange();
  }

  async function forget(): Promise<void> {
    const message = 'Everyone who signed in through it is signed out. Their unsent work is kept.';
    const question = { title: 'Forget this provider?', message, yes: 'Forget', danger: true };
    if (!(await notices.confirm(question))) return;
    await session.request('/provider', { method: 'DELETE' });
    onchange();
  }
</script>

<Form submit="Save" onsubmit={save}>
  <div class="across">
    <TextField
      label="Name"
      help="Shown on the sign-in button."
      autocomplete="off"
      required
      bind:value={form.label}
    />
    <TextField
      label="Issuer"
      help="Such as https://login.example.com"
      type="url"
      required
      {...EXACT}
      bind:value={form.issuer}
    />
    <TextField label="Client ID" required {...EXACT} bind:value={form.clientId} />
    <TextField
      label="Client secret"
      type="password"
      autocomplete="new-password"
      help={saved.hasSecret
        ? 'The saved one stays, unless you change the issuer or client ID.'
        : undefined}
      bind:value={form.clientSecret}
    />
    <TextField
      label="Scopes"
      help="Some providers send groups only if you ask for them here."
      {...EXACT}
      bind:value={form.scopes}
    />
    <TextField
      label="Days signed in"
      help="Then the provider is asked again. At most 90."
      inputmode="numeric"
      pattern="\s*\d+\s*"
      required
      bind:value={form.days}
    />
    <TextField label="Groups claim" required {...EXACT} bind:value={form.groupsClaim} />
  </div>
  <GroupMappings bind:mappings={form.mappings} />
  <label class="option">
    <input type="checkbox" bind:checked={form.admitsEveryone} />Also make accounts for people in
    none of these groups
  </label>
</Form>
{#if saved.provider}
  <div><Button onclick={() => attempt(forget)}>Forget this provider</Button></div>
{/if}

<style>
  .across {
    --column: 18rem;
    align-items: start;
  }
</style>
