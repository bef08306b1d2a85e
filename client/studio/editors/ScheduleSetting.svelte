<!-- @component The `schedule` and `timezone` of an action or a process, with its next runs. -->
<script lang="ts">
  import { textAt, valueAt } from '#shared/draft/read';
  import { appFile } from '#shared/model/app-file';
  import { Checker } from '#shared/publish/checker';
  import { locale } from '../../language/language';
  import { useReplica } from '../../session/live-replica.svelte';
  import Setting from '../controls/Setting.svelte';
  import { useStudio } from '../studio.svelte';
  import { kindOf, KINDS, nextRuns } from './schedule-kinds';
  import ScheduleParts from './ScheduleParts.svelte';
  import TimezoneSetting from './TimezoneSetting.svelte';

  /** Without a type, it is a process's, which can have no timer. */
  let { node, type: typeName }: { node: string; type?: string } = $props();
  const studio = useStudio();
  const live = useReplica();
  const app = $derived(studio.review.app);
  const type = $derived(app.types.get(typeName ?? ''));
  const holder = $derived(studio.node(node));
  const kind = $derived(kindOf(holder?.schedule));
  const ownZone = $derived(textAt(holder, 'timezone'));
  const timezone = $derived(appFile.shape.timezone.safeParse(ownZone).data ?? app.timezone);
  const dates = $derived(
    [...(type?.fields.values() ?? [])].filter((it) => it.kind.startsWith('date')),
  );
  const offered = $derived(Object.entries(KINDS).filter(([, { isTimer }]) => type || !isTimer));

  const runs = $derived.by(() => {
    const held = KINDS[kind]?.isTimer ? live.paced.documents(typeName ?? '') : [];
    const documents = held.filter(({ status }) => !holder?.from || valueAt(holder.from, status));
    const checker = new Checker(app);
    return nextRuns(holder?.schedule, { checker, type, documents, timezone, now: Date.now() });
  });
  const format = $derived(
    new Intl.DateTimeFormat(locale, {
      dateStyle: 'full',
      timeStyle: 'short',
      timeZone: timezone,
    }),
  );

  function setKind(to: string): void {
    const blank = KINDS[to]?.blank;
    const schedule = to === 'field' ? { ...blank, field: dates[0]?.name ?? '' } : blank;
    studio.draft.set(node, 'schedule', schedule);
  }
</script>

<div class="stack">
  <Setting {node} key="schedule" label="Schedule">
    {#snippet children(control)}
      <select {...control} value={kind} onchange={(event) => setKind(event.currentTarget.value)}>
        <option value="">None</option>
        {#each offered as [value, { label }] (value)}<option {value}>{label}</option>{/each}
      </select>
    {/snippet}
  </Setting>
  {#if kind}<ScheduleParts {node} {kind} {dates} />{/if}
  {#if kind || ownZone}
    <TimezoneSetting {node} />
  {/if}
  {#if runs}
    <div class="runs small">
      <strong>{kind === 'every' ? 'Next runs, if published now' : 'Next runs'}</strong>
      <ol aria-label="Next runs">
        {#each runs as time (time)}
          <li>{format.format(time)}</li>
        {:else}
          <li>No document on this device is waiting for it.</li>
        {/each}
      </ol>
    </div>
  {/if}
</div>

<style>
  .runs {
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--accent-wash);
    line-height: 1.6;
  }
</style>
