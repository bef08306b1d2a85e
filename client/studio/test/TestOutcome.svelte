<script lang="ts">
  import CircleCheck from '@lucide/svelte/icons/circle-check';
  import { textAt } from '#shared/draft/read';
  import { problemFor } from '#shared/model/problem';
  import type { TestResult } from '#shared/model/test-run';
  import TraceView from '../../admin/runs/TraceView.svelte';
  import ValueTable from '../../admin/runs/ValueTable.svelte';
  import { explain } from '../../language/translate.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import Disclosure from '../../ui/Disclosure.svelte';
  import { notices } from '../../ui/notices.svelte';
  import PairList from './PairList.svelte';
  import type { Test } from './test.svelte';
  import TestWrites from './TestWrites.svelte';
  import { describeTask, factsOf } from './wording';

  let { test, result }: { test: Test; result: TestResult } = $props();
  const { app } = $derived(test.studio.review);
  const { state, problem, trace, writes, messages, queued, calls } = $derived(result);
  const { passages = [], identities = [] } = $derived(result);
  const question = $derived(problem?.question);

  function confirm(name: string): void {
    test.run(name).catch((error: Error) => notices.tell('error', error.message));
  }

  const reveal = (element: Element): void => void element.scrollIntoView({ block: 'start' });
</script>

<section class="stack" aria-label="Result" {@attach reveal}>
  {#if question}
    <Banner>
      It asks: {question.message}
      {#snippet actions()}
        <Button onclick={() => confirm(question.name)}>Answer yes</Button>
      {/snippet}
    </Banner>
  {:else if problem}
    <Banner tone={state === 'failed' ? 'red' : 'amber'}>
      {state === 'failed' ? 'It would fail.' : 'It would be refused.'}
      {explain(problemFor({ admin: true }, problem))}
    </Banner>
  {:else}
    <Banner tone="green" icon={CircleCheck}>It would succeed.</Banner>
  {/if}

  <h3>Changes</h3>
  <TestWrites {test} {writes} />

  {#if messages.length > 0}<h3>Shown to the user</h3>{/if}
  {#each messages as message, index (index)}
    {#if message.kind === 'report'}
      <p>Makes a PDF on the device</p>
    {:else}
      <p>{message.kind === 'url' ? `Opens ${message.url}` : message.message}</p>
    {/if}
  {/each}

  {#if queued.length > 0}<h3>Sent or started</h3>{/if}
  {#each queued as { task }, index (index)}
    {const { title, facts } = $derived(describeTask(app, task))}
    <div><strong>{title}</strong><PairList value={facts} /></div>
  {/each}

  {#if calls.length > 0}<h3>Calls to other systems</h3>{/if}
  {#each calls as { kind, request, isMocked }, index (index)}
    {const url = $derived(textAt(request, 'url') || textAt(request, 'statement'))}
    <div>
      <PairList value={factsOf(request)} />
      <p class="small soft">
        {isMocked ? 'It got the answer that you made up.' : 'It got an empty answer.'}
      </p>
      {#if !isMocked && test.calls.every((it) => !url.startsWith(it.url))}
        <Button onclick={() => test.mock(url, kind)}>Make up an answer</Button>
      {/if}
    </div>
  {/each}

  {#if identities.length > 0}<h3>Accounts</h3>{/if}
  {#each identities as { username, displayName = null, email = null, groups = [], active }, index (index)}
    <div>
      <strong>{active ? `Saves ${username}` : `Deactivates ${username}`}</strong>
      <PairList value={factsOf({ displayName, email, groups: [...groups] })} />
    </div>
  {/each}

  {#if passages.length > 0}
    <h3>The item after each event</h3>
    <div>
      {#each passages as { event, key, item }, index (index)}
        <Disclosure label={[event, key].filter(Boolean).join(' · ')}>
          <ValueTable values={item} />
        </Disclosure>
      {/each}
    </div>
  {/if}

  <h3>Trace</h3>
  <TraceView {trace} />
</section>

<style>
  section {
    gap: var(--space-3);
    scroll-margin-top: var(--space-3);
  }
</style>
