<!-- @component A pipeline's three parts: its events, the tree of the one that is open, and the library. -->
<script lang="ts">
  import { untrack } from 'svelte';
  import { labelIn } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import { CRAWL_EVENTS } from '#shared/model/job';
  import { treeOfEvent } from '#shared/publish/check-sources';
  import { plural } from '../../language/language';
  import Button from '../../ui/Button.svelte';
  import Heading from '../automation/Heading.svelte';
  import Start from '../automation/Start.svelte';
  import Group from '../controls/Group.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { childrenOf, eventOf, sourcesUsing } from '../nodes';
  import RuleTree from '../rules/RuleTree.svelte';
  import { useStudio } from '../studio.svelte';
  import type { Test } from '../test/test.svelte';
  import { studioPath } from '../views';
  import Events from './Events.svelte';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const pipeline = $derived(studio.node(node) ?? {});
  const sources = $derived(sourcesUsing(studio.file, pipeline));
  const [first] = untrack(() => childrenOf(pipeline));
  const usual = untrack(() => (sources[0]?.identities ? 'onIdentity' : 'onAddUpdate'));
  const opening = (first && eventOf(studio.draft, idOf(first))) ?? usual;
  const event = $derived(CRAWL_EVENTS.find((it) => it === navigation.tab) ?? opening);
  const use = $derived(
    sources.length > 0
      ? plural(sources.length, 'Used by # source', 'Used by # sources')
      : 'No source uses it yet',
  );
  let test = $state.raw<Test>();
</script>

<Heading {node} noun="Pipeline" canTest bind:test />
<div class="frame">
  <div class="parts">
    <Events {node} current={event} trace={test?.trace} />
    {#key event}
      <RuleTree {node} list={['on', event]} tree={treeOfEvent(event)} trace={test?.trace}>
        <Start {node} summary={use} isNew={!first && !navigation.tab}>
          <TextSetting {node} key="description" label="Description" />
          <Group label="Used by">
            <div class="cluster">
              {#each sources as source (idOf(source))}
                <Button href={studioPath({ page: idOf(source), tab: 'pipelines' })}>
                  {labelIn(source)}
                </Button>
              {:else}
                <p class="soft">It runs once a source has it among its pipelines.</p>
              {/each}
            </div>
          </Group>
        </Start>
      </RuleTree>
    {/key}
  </div>
</div>

<style>
  .frame {
    flex: 1;
    min-height: 0;
    container: pipeline / inline-size;
  }
  .parts {
    display: grid;
    grid-template: minmax(0, 1fr) / 16rem minmax(0, 1fr);
    height: 100%;
  }
  @container pipeline (width < 62rem) {
    .parts {
      grid-template: auto minmax(0, 1fr) / minmax(0, 1fr);
    }
  }
</style>
