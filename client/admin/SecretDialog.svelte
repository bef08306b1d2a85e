<script lang="ts">
  import { session } from '../session/session.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Form from '../ui/Form.svelte';
  import Labelled from '../ui/Labelled.svelte';
  import { notices } from '../ui/notices.svelte';
  import TextField from '../ui/TextField.svelte';

  interface Props {
    /** Without one, it asks for the name of a new secret. */
    name?: string;
    onsaved: () => void;
    onclose: () => void;
  }

  let { name: given, onsaved, onclose }: Props = $props();
  let typed = $state('');
  let value = $state('');

  async function save(): Promise<void> {
    const name = given ?? typed.trim();
    const { secrets } = await session.request<{ secrets: { name: string }[] }>('/secrets');
    if (!given && secrets.some((secret) => secret.name === name)) {
      throw new Error(`There is already a secret named ${name}. Replace that one instead.`);
    }
    await session.request(`/secrets/${encodeURIComponent(name)}`, {
      method: 'PUT',
      body: { value },
    });
    notices.tell('success', `${name} is set.`);
    onsaved();
    onclose();
  }
</script>

<Dialog title={given ? `Set ${given}` : 'Add a secret'} {onclose}>
  <Form submit="Save" onsubmit={save}>
    {#if !given}
      <TextField
        label="Name"
        autocomplete="off"
        autocapitalize="none"
        required
        bind:value={typed}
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
          bind:value></textarea>
      {/snippet}
    </Labelled>
  </Form>
</Dialog>
