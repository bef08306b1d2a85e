<script lang="ts">
  import Plus from '@lucide/svelte/icons/plus';
  import Zap from '@lucide/svelte/icons/zap';
  import { labelIn } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import { plural } from '../../language/language';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Peers from '../controls/Peers.svelte';
  import { freeName } from '../controls/rename';
  import { useStudioNavigation } from '../navigation.svelte';
  import { nodesAt } from '../nodes';
  import { useStudio } from '../studio.svelte';
  import { triggerSummary } from './trigger-summary';
  import TriggerEditor from './TriggerEditor.svelte';

  const PURPOSE =
    'A trigger runs rules whenever a document is created, changed or deleted, by any route.';

  let { type: node }: { type: string } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const type = $derived(studio.compiledType(node));
  const triggers = $derived(nodesAt(studio.node(node), 'triggers'));
  const isWithin = (id: string, inner = ''): boolean => studio.draft.lineOf(inner).includes(id);
  const open = $derived(triggers.map(idOf).find((id) => isWithin(id, navigation.selected)));

  function add(): void {
    const trigger = { name: freeName(triggers, 'New trigger'), on: ['create', 'update'] };
    navigation.select(studio.draft.insert({ parent: node, list: 'triggers' }, trigger));
  }
</script>

{#snippet adder()}<Button variant="primary" icon={Plus} onclick={add}>Add trigger</Button>{/snippet}

<div class="tab">
  {#if open}
    {#each [open] as id (id)}<TriggerEditor node={id} {type} />{/each}
  {:else if triggers.length === 0}
    <Empty icon={Zap} title="No triggers yet" text={PURPOSE}>{@render adder()}</Empty>
  {:else}
    <div class="list stack">
      <div class="cluster spread">
        <p class="soft">{PURPOSE}</p>
        {@render adder()}
      </div>
      <ul class="card ruled">
        {#each triggers as trigger (idOf(trigger))}
          {const id = $derived(idOf(trigger))}
          {const faults = $derived(studio.review.faults.filter((it) => isWithin(id, it.node)))}
          {const rules = $derived(plural(nodesAt(trigger, 'rules').length, '# rule', '# rules'))}
          <li>
            <button type="button" class="cluster" onclick={() => navigation.select(id)}>
              <span class="text">
                <strong>{labelIn(trigger)}</strong>
                <span class="small soft">
                  {triggerSummary(trigger, type)} · {rules}
                </span>
              </span>
              <Peers node={id} />
              {#if trigger.vetoable}<Badge tone="amber">Vetoable</Badge>{/if}
              {#if faults.length > 0}
                <Badge tone="red">
                  {plural(faults.length, '# problem', '# problems')}
                </Badge>
              {/if}
            </button>
          </li>
        {/each}
      </ul>
    </div>
  {/if}
</div>

<style>
  .tab {
    display: flex;
    flex: 1;
    flex-direction: column;
    min-width: 0;
    height: 100%;
    min-height: 0;
  }
  .list {
    padding: var(--space-4) max(var(--space-4), 50% - 28rem);
    overflow-y: auto;
  }
  li button {
    width: 100%;
    padding: var(--space-3) var(--space-4);
    text-align: left;
  }
  .text {
    display: grid;
    flex: 1;
  }
</style>
