<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import { formatMoment } from '../language/format';
  import Fetched, { type Reloadable } from '../session/Fetched.svelte';
  import { session } from '../session/session.svelte';
  import { attempt } from '../ui/attempt';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';
  import Form from '../ui/Form.svelte';
  import { notices } from '../ui/notices.svelte';
  import Row from '../ui/Row.svelte';
  import TextField from '../ui/TextField.svelte';
  import ShownOnce from './ShownOnce.svelte';

  interface Token {
    readonly id: string;
    readonly name: string;
    readonly createdAt: string;
  }

  let list = $state<Reloadable>();
  let isAdding = $state(false);
  let name = $state('');
  let made = $state<string>();

  async function add(): Promise<void> {
    const call = { method: 'POST', body: { name } } as const;
    made = (await session.request<{ token: string }>('/tokens', call)).token;
    await list?.reload();
  }

  function close(): void {
    isAdding = false;
    name = '';
    made = undefined;
  }

  async function revoke(token: Token): Promise<void> {
    const message = 'Programs that use it are shut out at once.';
    const question = { title: `Revoke ${token.name}?`, message, yes: 'Revoke', danger: true };
    if (!(await notices.confirm(question))) return;
    await session.request(`/tokens/${token.id}`, { method: 'DELETE' });
    await list?.reload();
  }
</script>

<div class="cluster spread">
  <p class="soft">A token lets a program use the REST API in your name, with all your rights.</p>
  <Button variant="primary" icon={Plus} onclick={() => (isAdding = true)}>Add token</Button>
</div>

<Fetched bind:this={list} path="/tokens">
  {#snippet children({ tokens }: { tokens: Token[] })}
    <ul class="card padded ruled">
      {#each tokens as token (token.id)}
        <Row title={token.name} detail="Made {formatMoment(token.createdAt)}">
          <Button aria-label="Revoke {token.name}" onclick={() => attempt(() => revoke(token))}>
            Revoke
          </Button>
        </Row>
      {:else}
        <li class="soft">You have no tokens.</li>
      {/each}
    </ul>
  {/snippet}
</Fetched>

{#if isAdding}
  <Dialog title="Add an API token" onclose={close}>
    {#if made}
      <ShownOnce label="Token" help="Copy it now. It is never shown again." value={made} />
      <Button variant="primary" onclick={close}>Done</Button>
    {:else}
      <Form submit="Make token" onsubmit={add}>
        <TextField
          label="Name"
          help="What will use it."
          autocomplete="off"
          required
          bind:value={name}
        />
      </Form>
    {/if}
  </Dialog>
{/if}
