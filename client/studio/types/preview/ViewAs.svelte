<!-- @component A document as one user would get it, were the draft published. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import type { Preview } from '#shared/engine/preview';
  import { statusLabel, type DocumentType } from '#shared/model/app';
  import { labelOf } from '#shared/model/names';
  import type { User } from '#shared/model/user';
  import { titleOf } from '../../../field/format';
  import { explain } from '../../../language/translate.svelte';
  import { useReplica } from '../../../session/live-replica.svelte';
  import { session } from '../../../session/session.svelte';
  import Badge from '../../../ui/Badge.svelte';
  import Labelled from '../../../ui/Labelled.svelte';
  import { matching } from '../../../ui/matching';
  import Picker, { type Option } from '../../../ui/Picker.svelte';
  import Switch from '../../controls/Switch.svelte';
  import { mockScope } from '../../editors/mock';
  import { useStudio } from '../../studio.svelte';
  import LiveForm from './LiveForm.svelte';

  /** It opens on someone who is among `members`. */
  let { type, members }: { type: DocumentType; members: readonly string[] } = $props();
  const studio = useStudio();
  const replica = useReplica().untracked;
  const app = $derived(studio.review.app);
  let accounts = $state.raw<readonly User[]>([]);
  let username = $state<string | null>(null);
  let documentId = $state<string | null>(null);
  let chosenStatus = $state<string>();

  // Offline there are only the made-up users, who are enough to try the groups.
  session.request<{ users: User[] }>('/users').then(
    ({ users }) => (accounts = users),
    () => undefined,
  );

  function someone(displayName: string, groups: string[]): User {
    return { username: displayName, displayName, groups, email: null, admin: false, active: true };
  }

  const madeUp = $derived(
    app.definition.userGroups.map((name) => someone(`Someone in ${labelOf({ name })}`, [name])),
  );
  const outsider = someone('Someone in no group', []);
  const users = $derived([...madeUp, outsider, ...accounts]);
  const member = $derived(madeUp.find((it) => members.includes(`group:${it.groups[0]}`)));
  const user = $derived(users.find((it) => it.username === username) ?? member ?? outsider);
  let isOwn = $state(untrack(() => !member));
  const real = $derived(replica.document(documentId ?? ''));
  const base = $derived(
    real ?? mockScope(app, type, isOwn ? user : replica.user, Date.now()).document,
  );
  const status = $derived(
    [chosenStatus, base?.status].find((it) => type.statuses.has(it ?? '')) ?? type.initialStatus,
  );
  const scene = $derived({ app, user, document: base && { ...base, status } });

  function findUsers(query: string, limit: number): Option[] {
    return matching(users, query, (it) => `${it.displayName} ${it.username}`)
      .slice(0, limit)
      .map((it) => ({ value: it.username, label: it.displayName }));
  }

  function findDocuments(query: string, limit: number): Option[] {
    const held = replica.app.types.has(type.name) ? replica.documents(type.name) : [];
    return matching(held, query, (it) => titleOf(replica, it))
      .slice(0, limit)
      .map((it) => ({ value: it.id, label: titleOf(replica, it) }));
  }
</script>

{#snippet heading({ rights, offers }: Preview)}
  <div class="card padded stack" role="group" aria-label="What they may do">
    <p class="cluster">
      <strong>Access groups</strong>
      {#each rights.groups as name (name)}
        <Badge tone="blue">{labelOf(type.accessGroups.get(name) ?? { name })}</Badge>
      {:else}
        <span class="soft">None</span>
      {/each}
    </p>
    {#each offers as { action, problem } (action.name)}
      <p class="cluster">
        <Badge tone={problem ? 'grey' : 'green'}>{action.label}</Badge>
        <span class="soft">{problem ? explain(problem) : 'They can use this action.'}</span>
      </p>
    {:else}
      <p class="soft">No action starts from {statusLabel(type, status)}.</p>
    {/each}
    {#if rights.delete}<p class="soft">They may delete the document.</p>{/if}
  </div>
{/snippet}

<div class="across card padded">
  <Labelled label="User">
    {#snippet children(control)}
      <Picker
        {control}
        picked={user.displayName}
        search={findUsers}
        onchange={(it) => (username = it)}
      />
    {/snippet}
  </Labelled>
  <Labelled label="Document" help={real ? undefined : 'Without one, a sample is shown.'}>
    {#snippet children(control)}
      <Picker
        {control}
        picked={real ? titleOf(replica, real) : ''}
        search={findDocuments}
        onchange={(id) => (documentId = id)}
      />
    {/snippet}
  </Labelled>
  <Labelled label="Status">
    {#snippet children(control)}
      <select {...control} bind:value={() => status, (it) => (chosenStatus = it)}>
        {#each type.statuses.values() as { name, label } (name)}
          <option value={name}>
            {label}
          </option>
        {/each}
      </select>
    {/snippet}
  </Labelled>
  {#if !real}
    <div class="own">
      <Switch
        label="They created the sample, and its user fields name them"
        checked={isOwn}
        onchange={(isOn) => (isOwn = isOn)}
      />
    </div>
  {/if}
</div>
{#key `${user.username} ${documentId}`}<LiveForm {type} {scene} {heading} />{/key}

<style>
  .across {
    --column: 13rem;
    gap: var(--space-2) var(--space-4);
  }
  .own {
    grid-column: 1 / -1;
  }
  [role='group'] {
    gap: var(--space-2);
  }
</style>
