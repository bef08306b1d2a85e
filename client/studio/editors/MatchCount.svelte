<!-- @component How many documents a sound filter selects today. -->
<script lang="ts">
  import { ExpressionError } from '#shared/expressions/errors';
  import { bindFilter } from '#shared/filters/bind';
  import type { Filter } from '#shared/filters/filter';
  import { matcher } from '#shared/filters/match';
  import type { DocumentType } from '#shared/model/app';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import { useReplica } from '../../session/live-replica.svelte';
  import { session } from '../../session/session.svelte';
  import { check, needsRun } from './preview';
  import { sampleScope } from './sample.svelte';
  import SampleSwitch from './SampleSwitch.svelte';
  import { filterSource } from './spelling';
  import type { Situation } from './vocabulary';

  interface Props {
    source: string;
    type: DocumentType;
    situation: Situation;
  }

  const PAUSE_MS = 250;

  let { source, type, situation }: Props = $props();
  const live = useReplica();
  const checked = $derived(check(source, 'filter', situation));
  const scope = $derived(sampleScope(live.paced, situation.app, situation.around));
  /** Or else why there is nothing to count. */
  const bound = $derived.by((): Filter | string => {
    if (!live.paced.app.types.has(type.name)) {
      return 'There is nothing to count until it is published.';
    }
    if (needsRun(checked, situation)) return 'How many match is known only when it runs.';
    try {
      return bindFilter(source, type, scope);
    } catch (error) {
      if (error instanceof ExpressionError) return translate(error.message);
      throw error;
    }
  });

  const path = $derived.by(() => {
    if (typeof bound === 'string' || live.paced.connection !== 'online') return undefined;
    const filter = encodeURIComponent(filterSource(bound));
    return `/documents/${type.name}?count=true&limit=1&filter=${filter}`;
  });
  /** Without a count if the server cannot give one, as for a field that is not published. */
  let answer = $state.raw<{ path: string; count?: number }>();

  $effect(() => {
    const asked = path;
    if (!asked) return;
    const timer = setTimeout(async () => {
      const found = await session.request<{ count: number }>(asked).catch(() => undefined);
      if (asked === path) answer = { path: asked, count: found?.count };
    }, PAUSE_MS);
    return () => clearTimeout(timer);
  });

  const matches = (count: number): string =>
    plural(count, '# document matches', '# documents match');

  const text = $derived.by(() => {
    if (typeof bound === 'string') return bound;
    if (path && answer?.path !== path) return 'Counting…';
    if (path && answer?.count !== undefined) return matches(answer.count);
    return `${matches(live.paced.documents(type.name).filter(matcher(bound)).length)} on this device`;
  });
</script>

<div class="cluster small">
  <strong role="status">{text}</strong>
  {#if typeof bound !== 'string'}
    {#if checked.roots.has('USER')}<span class="soft">with you as the user</span>{/if}
    {#if scope.document && checked.reads.length > 0}<SampleSwitch sample={scope.document} />{/if}
  {/if}
</div>
