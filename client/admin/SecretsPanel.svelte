<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { formatMoment } from '../field/format';
  import { attempt } from '../field/messages';
  import { session } from '../session/session.svelte';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Form from '../ui/Form.svelte';
  import Labelled from '../ui/Labelled.svelte';
  import { notices } from '../ui/notices.svelte';
  import TextField from '../ui/TextField.svelte';
  import Fetched from './Fetched.svelte';
  import Row from './Row.svelte';

  interface Answer {
    readonly secrets: readonly { name: string; setAt: string }[];
  }

  let list = $state<{ reload(): Promise<void> }>();
  let form = $state<{ name: string; value: string; isNew: boolean }>();

  async function save(): Promise<void> {
    if (!form) return;
    const name = form.name.trim();
    const { secrets } = await session.request<Answer>('/secrets');
    if (form.isNew && secrets.some((secret) => secret.name === name)) {
      throw new Error(`There is already a secret named ${name}. Replace that one instead.`);
    }
    const call = { method: 'PUT', body: { value: form.value } } as const;
    await session.request(`/secrets/${encodeURIComponent(name)}`, call);
    form = undefined;
    notices.tell('success', `${name} is set.`);
    await list?.reload();
  }

  async function remove(name: string): Promise<void> {
    const message = 'Rules that read it fail until it is set again.';
    const question = { title: `Delete ${name}?`, message, yes: 'Delete', danger: true };
    if (!(await notices.confirm(question))) return;
    await session.request(`/secrets/${name}`, { method: 'DELETE' });
    await list?.reload();
  }
</script>

<div class="cluster spread">
  <p class="soft">Rules on the server read these as SECRET["name"]. Nobody can read them back.</p>
  <Button
    variant="primary"
    icon={Plus}
    onclick={() => (form = { name: '', value: '', isNew: true })}
  >
    Add secret
  </Button>
</div>

<Fetched bind:this={list} path="/secrets">
  {#snippet children({ secrets }: Answer)}
    <ul class="card padded ruled">
      {#each secrets as { name, setAt } (name)}
        <Row title={name} detail="Set {formatMoment(setAt)}">
          <Button onclick={() => (form = { name, value: '', isNew: false })}>Replace</Button>
          <Button
            variant="quiet"
            icon={Trash}
            aria-label="Delete {name}"
            onclick={() => attempt(() => remove(name))}
          />
        </Row>
      {:else}
        <li class="soft">No secrets yet.</li>
      {/each}
    </ul>
  {/snippet}
</Fetched>

{#if form}
  {const secret = $derived(form)}
  <Dialog
    title={form.isNew ? 'Add a secret' : `Replace ${form.name}`}
    onclose={() => (form = undefined)}
  >
    <Form submit="Save" onsubmit={save}>
      {#if form.isNew}
        <TextField
          label="Name"
          autocomplete="off"
          autocapitalize="none"
          required
          bind:value={secret.name}
        />
      {/if}
      <Labelled label="Value" help="Kept exactly as typed, with any spaces and line breaks.">
        {#snippet children(control)}
          <textarea
            {...control}
            required
            autocomplete="off"
            autocapitalize="none"
            spellcheck="false"
            bind:value={secret.value}></textarea>
        {/snippet}
      </Labelled>
    </Form>
  </Dialog>
{/if}
