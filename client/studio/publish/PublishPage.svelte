<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import Rocket from '@lucide/svelte/icons/rocket';
  import { labelIn, nameIn } from '#shared/draft/read';
  import { changesInApp, type AppChange } from '#shared/publish/changes';
  import { nameOf } from '../../field/format';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { adminPath } from '../../session/navigation';
  import { session } from '../../session/session.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import { notices } from '../../ui/notices.svelte';
  import Page from '../../ui/Page.svelte';
  import { useStudio } from '../studio.svelte';
  import ChangeList from './ChangeList.svelte';
  import ProblemList from './ProblemList.svelte';
  import { problemsIn } from './problems';
  import { replaceStatus, strandedIn } from './stranded';
  import { Usage } from './usage.svelte';

  const studio = useStudio();
  const { draft } = studio;
  const live = useReplica();
  const { version } = $derived(studio.published);
  const changes = $derived(changesInApp(studio.published.file, studio.file));
  const problems = $derived(problemsIn(studio, live.paced.people));
  const usage = new Usage(studio, () => changes);
  const stranded = $derived(strandedIn(studio, usage));
  let isBusy = $state(false);
  let failure = $state<string>();

  const obstacle = $derived.by(() => {
    if (studio.review.faults.length > 0) return 'Mend the problems first.';
    if (stranded.some((it) => !it.replacement)) return 'Some documents have nowhere to go yet.';
    return studio.state === 'live' ? undefined : 'Publishing needs a connection to the server.';
  });

  function authorsOf({ kind, address }: AppChange): string {
    const authors = studio.file && draft.authorsAt(address, kind !== 'changed');
    return authors.map((username) => nameOf(live.paced, username)).join(', ');
  }

  async function publish(): Promise<void> {
    isBusy = true;
    failure = undefined;
    try {
      const call = { method: 'PUT', body: studio.file } as const;
      const answer = await session.request<{ version: number }>('/app?fromDraft=true', call);
      notices.tell('success', `Version ${answer.version} is published.`);
    } catch (error) {
      failure = (error as Error).message;
      usage.refresh();
    } finally {
      isBusy = false;
    }
  }

  async function discard(): Promise<void> {
    const title = 'Discard all changes?';
    const message = 'The draft goes back to what is published, your colleagues’ changes included.';
    if (await notices.confirm({ title, message, yes: 'Discard', danger: true })) {
      studio.load(studio.published.file);
    }
  }
</script>

{#snippet aside(change: AppChange)}
  {const count = $derived(change.reach && usage.of(change.reach))}
  <div class="aside small">
    <p>{authorsOf(change)}</p>
    {#if count !== undefined}<p class="soft">{plural(count, '# document', '# documents')}</p>{/if}
  </div>
{/snippet}

{#snippet footer()}
  <div class="stack">
    {#if failure}
      <Banner tone="red">
        {#each failure.split('\n') as line, index (index)}<p>{translate(line)}</p>{/each}
      </Banner>
    {/if}
    <div class="cluster">
      <p class="note soft">{obstacle ?? 'Devices get it as soon as they are online.'}</p>
      <Button onclick={discard}>Discard changes</Button>
      <Button variant="primary" icon={Rocket} disabled={isBusy || !!obstacle} onclick={publish}>
        {isBusy ? 'Publishing…' : `Publish version ${version + 1}`}
      </Button>
    </div>
  </div>
{/snippet}

<Page title="Review and publish" footer={changes.length > 0 ? footer : undefined}>
  {#if problems.length > 0}
    <section class="card padded stack">
      <h2>{studio.review.faults.length > 0 ? 'Problems' : 'Worth a look'}</h2>
      <ProblemList {problems} />
    </section>
  {/if}

  {#if stranded.length > 0}
    <section class="card padded stack">
      <h2>Documents in a removed status</h2>
      {#each stranded as item (item.place)}
        {const holds = $derived(
          `${item.place} holds ${plural(item.count, '# document', '# documents')}.`,
        )}
        {#if item.choices.length === 0}
          <Banner tone="red">
            {holds} Keep the type and a status for them, or delete them first.
          </Banner>
        {:else}
          <Labelled label="{holds} Move them to" required>
            {#snippet children(control)}
              <select
                {...control}
                bind:value={() => nameIn(item.replacement), (it) => replaceStatus(draft, item, it)}
              >
                <option value="">Choose a status</option>
                {#each item.choices as it, index (index)}
                  <option value={it.name}>
                    {labelIn(it)}
                  </option>
                {/each}
              </select>
            {/snippet}
          </Labelled>
        {/if}
      {/each}
    </section>
  {/if}

  {#if changes.length > 0}
    <section class="card padded">
      <h2>
        {plural(changes.length, '# change', '# changes')}
        {version > 0 ? `since version ${version}` : ''}
      </h2>
      <ChangeList {changes} {aside} />
    </section>
  {:else}
    <Empty
      icon={CircleCheck}
      title="Nothing to publish"
      text={version > 0
        ? `The draft is the same as version ${version}.`
        : 'The draft is still empty.'}
    >
      {#if version > 0}
        <Button variant="primary" href="/">Open the app</Button>
        <Button href={adminPath('users')}>Add users</Button>
      {/if}
    </Empty>
  {/if}
</Page>

<style>
  .aside {
    margin-left: auto;
    text-align: right;
  }
  .note {
    flex: 1 1 12rem;
  }
  select {
    max-width: 22rem;
  }
</style>
