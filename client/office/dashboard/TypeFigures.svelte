<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import { titleOf } from '../../field/format';
  import { formatCount, formatDuration } from '../../language/format';
  import { useReplica } from '../../session/live-replica.svelte';
  import { documentPath, listPath } from '../../session/navigation';
  import Banner from '../../ui/Banner.svelte';
  import { columnsOf } from '../board/moves';
  import BarChart, { type Bar } from './BarChart.svelte';
  import { figuresOf, lastOverdueDate, type Figures } from './figures';

  let { type, now }: { type: DocumentType; now: number } = $props();
  const id = $props.id();
  const live = useReplica();
  const plural = $derived(type.pluralLabel.toLowerCase());
  const documents = $derived(live.paced.documents(type.name));
  const dueBy = $derived(lastOverdueDate(now, live.paced.app.timezone));
  const figures = $derived(figuresOf(type, columnsOf(type, documents), now, dueBy));

  function barFor({ status }: Figures, value: number, search = {}): Bar {
    const { name, label, color } = status;
    const href = `${listPath(type.name)}?${new URLSearchParams({ status: name, ...search })}`;
    return { key: name, label, href, tone: color, value, text: formatCount(value) };
  }

  /** A bar is no finer than its words. */
  const minutesIn = (milliseconds: number): number => Math.round(milliseconds / 60_000);

  const counts = $derived(figures.map((it) => barFor(it, it.count)));
  const waits = $derived(
    figures.flatMap((it) => {
      if (!it.wait) return [];
      const { median, longest } = it.wait;
      const isAlike = formatDuration(median) === formatDuration(longest);
      const text = isAlike
        ? formatDuration(median)
        : `${formatDuration(median)}, longest ${formatDuration(longest)}`;
      return { ...barFor(it, minutesIn(median)), reach: minutesIn(longest), text };
    }),
  );
  const [worst] = $derived(
    figures.flatMap(({ wait }) => wait ?? []).sort((a, b) => b.longest - a.longest),
  );
  const late = $derived(
    figures
      .filter(({ overdue }) => overdue > 0)
      .map((it): Bar => ({ ...barFor(it, it.overdue, { dueBy }), tone: 'red' })),
  );
  const overdue = $derived(late.reduce((sum, { value }) => sum + value, 0));
</script>

<section class="card padded stack" aria-labelledby={id}>
  <div class="cluster spread">
    <h2 {id}>{type.pluralLabel}</h2>
    <p class="soft">{formatCount(documents.length, type.label.toLowerCase(), plural)}</p>
  </div>
  {#if live.paced.isFilled && !live.paced.holdsAll(type.name)}
    <Banner>This device keeps only some of the {plural}, and only those are counted.</Banner>
  {/if}
  {#if documents.length > 0}
    <div class="across">
      <BarChart title="By status" bars={counts} />
      <BarChart title="Median time in status" bars={waits}>
        {#if worst}
          Waiting longest:
          <a href={documentPath(type.name, worst.oldest.id)}>{titleOf(live.paced, worst.oldest)}</a>
        {:else}
          Nothing is waiting.
        {/if}
      </BarChart>
      {#if type.definition.due}
        <BarChart title="Overdue" bars={late}>
          {overdue > 0 ? `${formatCount(overdue)} in all.` : 'Nothing is overdue.'}
        </BarChart>
      {/if}
    </div>
  {/if}
</section>

<style>
  .across {
    gap: var(--space-5) var(--space-6);
  }
</style>
