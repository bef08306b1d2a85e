<!-- @component Whether the server has each of some secrets, and a way to give it one. -->
<script lang="ts">
  import SecretDialog from '../../admin/SecretDialog.svelte';
  import { formatMoment } from '../../language/format';
  import Fetched, { type Reloadable } from '../../session/Fetched.svelte';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import Row from '../../ui/Row.svelte';
  import Group from '../controls/Group.svelte';

  let { names }: { names: readonly string[] } = $props();
  let list = $state<Reloadable>();
  let setting = $state<string>();
</script>

<Group
  label="Secrets"
  help="A secret is kept on the server, outside the draft, and holds at once. Nobody can read it back."
>
  <Fetched bind:this={list} path="/secrets">
    {#snippet children({ secrets }: { secrets: { name: string; setAt: string }[] })}
      <ul class="ruled">
        {#each names as name (name)}
          {const held = $derived(secrets.find((it) => it.name === name))}
          <Row title={name} detail={held && `Set ${formatMoment(held.setAt)}`}>
            {#if !held}<Badge tone="amber">Not set</Badge>{/if}
            <Button onclick={() => (setting = name)}>{held ? 'Replace' : 'Set its value'}</Button>
          </Row>
        {/each}
      </ul>
    {/snippet}
  </Fetched>
</Group>

{#if setting}
  <SecretDialog
    name={setting}
    onsaved={() => list?.reload()}
    onclose={() => (setting = undefined)}
  />
{/if}
