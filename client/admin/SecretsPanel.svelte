<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Trash from '@lucide/svelte/icons/trash-2';
  import { formatMoment } from '../language/format';
  import Fetched, { type Reloadable } from '../session/Fetched.svelte';
  import { session } from '../session/session.svelte';
  import { attempt } from '../ui/attempt';
  import Button from '../ui/Button.svelte';
  import { notices } from '../ui/notices.svelte';
  import Row from '../ui/Row.svelte';
  import SecretDialog from './SecretDialog.svelte';

  interface Answer {
    readonly secrets: readonly { name: string; setAt: string }[];
  }

  let list = $state<Reloadable>();
  let form = $state<{ name?: string }>();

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
  <Button variant="primary" icon={Plus} onclick={() => (form = {})}>Add secret</Button>
</div>

<Fetched bind:this={list} path="/secrets">
  {#snippet children({ secrets }: Answer)}
    <ul class="card padded ruled">
      {#each secrets as { name, setAt } (name)}
        <Row title={name} detail="Set {formatMoment(setAt)}">
          <Button onclick={() => (form = { name })}>Replace</Button>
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
  <SecretDialog
    name={form.name}
    onsaved={() => list?.reload()}
    onclose={() => (form = undefined)}
  />
{/if}
