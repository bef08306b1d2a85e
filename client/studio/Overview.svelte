<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Upload from '@lucide/svelte/icons/upload';
  import Workflow from '@lucide/svelte/icons/workflow';
  import { labelIn, objectsAt, textAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import { plural } from '../language/language';
  import Badge from '../ui/Badge.svelte';
  import Button from '../ui/Button.svelte';
  import Empty from '../ui/Empty.svelte';
  import Page from '../ui/Page.svelte';
  import type { Tone } from '../ui/tone';
  import Peers from './controls/Peers.svelte';
  import ImportDialog from './publish/ImportDialog.svelte';
  import { useStudio } from './studio.svelte';
  import NewTypeDialog from './types/NewTypeDialog.svelte';
  import { studioPath, viewOfType } from './views';

  const MAX_STATUSES_SHOWN = 8;
  const STEPS = Object.entries(
    /* text keys */ {
      Fields: 'Say what people fill in, and try the form as it grows.',
      Workflow: 'Draw the statuses, and the actions that lead from one to the next.',
      Permissions: 'Choose who sees and edits what, in each status.',
      Publish: 'Review the changes. Until then, users notice nothing.',
    },
  );

  const studio = useStudio();
  const types = $derived(objectsAt(studio.file, 'types'));
  const { version } = $derived(studio.published);
  let dialog = $state<'type' | 'import'>();

  const close = (): void => (dialog = undefined);
</script>

<Page title="Overview">
  {#snippet subtitle()}
    {version > 0 ? `Version ${version} is in use.` : 'Nothing is published yet.'}
    Changes are saved in a draft that all admins share.
  {/snippet}
  {#snippet actions()}
    {#if types.length > 0}
      <Button icon={Plus} onclick={() => (dialog = 'type')}>Add type</Button>
    {/if}
  {/snippet}

  {#if types.length === 0}
    <Empty
      icon={Workflow}
      title="What do your people work on?"
      text="Each kind of document, such as an inspection or a site, is a type with its own form and workflow."
    >
      <Button variant="primary" icon={Plus} onclick={() => (dialog = 'type')}>
        Add your first type
      </Button>
      <Button icon={Upload} onclick={() => (dialog = 'import')}>Import a file</Button>
    </Empty>
  {:else}
    <div class="types">
      {#each types as type (idOf(type))}
        <a class="card padded stack" href={studioPath(viewOfType(type))}>
          <div class="cluster spread">
            <h2>{labelIn(type)}</h2>
            <Peers node={idOf(type)} />
          </div>
          <p class="soft">
            {plural(objectsAt(type, 'fields').length, '# field', '# fields')} ·
            {plural(objectsAt(type, 'actions').length, '# action', '# actions')}
          </p>
          <div class="cluster">
            {#each objectsAt(type, 'statuses').slice(0, MAX_STATUSES_SHOWN) as it (idOf(it))}
              <Badge tone={textAt(it, 'color') as Tone}>{labelIn(it)}</Badge>
            {/each}
          </div>
        </a>
      {/each}
    </div>
  {/if}

  {#if version === 0 || types.length === 0}
    <ol>
      {#each STEPS as [title, text], index (title)}
        <li>
          <strong>{index + 1}. {title}</strong>
          <p class="small soft">{text}</p>
        </li>
      {/each}
    </ol>
  {/if}
</Page>

{#if dialog === 'type'}<NewTypeDialog onclose={close} />{/if}
{#if dialog === 'import'}<ImportDialog onclose={close} />{/if}

<style>
  .types,
  ol {
    display: grid;
    gap: var(--space-4);
  }
  .types {
    grid-template-columns: repeat(auto-fill, minmax(17rem, 1fr));
  }
  ol {
    grid-template-columns: repeat(auto-fit, minmax(11rem, 1fr));
    margin-top: var(--space-4);
  }
  li {
    padding-top: var(--space-3);
    border-top: 2px solid var(--rule);
  }
  a {
    gap: var(--space-2);
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    border-color: var(--accent);
  }
</style>
