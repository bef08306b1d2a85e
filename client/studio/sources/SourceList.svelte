<script lang="ts">
  import type { JsonObject } from '#shared/draft/cells';
  import { nameIn } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import { formatMoment } from '../../language/format';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import Badge from '../../ui/Badge.svelte';
  import { SOURCES } from '../automation/list-kind';
  import Listing from '../automation/Listing.svelte';
  import { useStudio } from '../studio.svelte';
  import { connectorTypeOf } from './connector';
  import StateBadges from './StateBadges.svelte';
  import { SourceStates } from './states.svelte';

  const studio = useStudio();
  const states = new SourceStates(studio);

  function detail(source: JsonObject): string {
    const { items = 0, listedAt, next } = states.of(nameIn(source)) ?? {};
    const facts = [
      translate(connectorTypeOf(source)?.label),
      listedAt && plural(items, '# item', '# items'),
      listedAt && `Last listed ${formatMoment(listedAt)}`,
      next && `Next crawl ${formatMoment(next)}`,
    ];
    return facts.filter(Boolean).join(' · ');
  }
</script>

<Listing
  kind={SOURCES}
  purpose="A source reads items from an API, a spreadsheet, a folder, a database or another Docket, and hands them to its pipelines."
  adding="Add source"
  empty="No sources yet"
  {detail}
>
  {#snippet aside(source)}
    {const state = $derived(states.of(nameIn(source)))}
    {#if !studio.isPublished(idOf(source))}
      <Badge>Not published</Badge>
    {:else if states.failure}
      <Badge>State unknown</Badge>
    {:else if state}
      <StateBadges source={state} />
    {/if}
  {/snippet}
</Listing>
