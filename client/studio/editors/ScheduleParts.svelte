<!-- @component The controls of one kind of schedule. -->
<script lang="ts">
  import { textAt, textsAt, valueAt } from '#shared/draft/read';
  import type { Json } from '#shared/model/document';
  import { WEEKDAYS } from '#shared/model/schedule';
  import { WEEKDAY_LABELS } from '../../admin/runs/words';
  import { language } from '../../language/language';
  import Labelled from '../../ui/Labelled.svelte';
  import { useStudio } from '../studio.svelte';
  import DurationField from './DurationField.svelte';

  interface Props {
    node: string;
    kind: string;
    dates: readonly { name: string; label: string }[];
  }

  const twoDigits = (number: number): string => String(number).padStart(2, '0');
  const DAYS = Array.from({ length: 31 }, (_, index) => ({
    name: twoDigits(index + 1),
    label: `${index + 1}`,
  }));
  const MONTHS = DAYS.slice(0, 12).map(({ name }, month) => ({
    name,
    label: new Date(2001, month).toLocaleString(language, { month: 'long' }),
  }));
  const SIDES = [
    { name: 'before', label: 'Before that date' },
    { name: 'after', label: 'After that date' },
  ];

  let { node, kind, dates }: Props = $props();
  const studio = useStudio();
  const schedule = $derived(valueAt(studio.node(node), 'schedule'));
  const side = $derived(textAt(schedule, 'before') ? 'before' : 'after');
  const span = $derived(textAt(schedule, side) || 'P0D');
  const timeKey = $derived(kind === 'daily' ? 'daily' : 'at');

  const set = (key: string, value: Json): void => studio.draft.set(node, ['schedule', key], value);

  function setSide(to: string): void {
    studio.draft.set(node, 'schedule', { field: textAt(schedule, 'field'), [to]: span });
  }

  function toggle(day: string): void {
    const days = textsAt(schedule, 'weekly');
    const toggled = WEEKDAYS.filter((it) => days.includes(it) !== (it === day));
    set('weekly', toggled);
  }
</script>

{#snippet choice(
  label: string,
  options: Props['dates'],
  value: string,
  onchange: (value: string) => void,
)}
  <Labelled {label}>
    {#snippet children(control)}
      <select {...control} {value} onchange={(event) => onchange(event.currentTarget.value)}>
        {#each options as { name, label: text } (name)}<option value={name}>{text}</option>{/each}
      </select>
    {/snippet}
  </Labelled>
{/snippet}

{#if kind === 'every' || kind === 'after'}
  <DurationField
    label={kind === 'every' ? 'Every' : 'After'}
    value={textAt(schedule, kind)}
    onchange={(it) => set(kind, it)}
  />
{:else if kind === 'field'}
  {@render choice('Date field', dates, textAt(schedule, 'field'), (it) => set('field', it))}
  <DurationField label="How long" value={span} onchange={(it) => set(side, it)} />
  {@render choice('When', SIDES, side, setSide)}
{:else if kind === 'cron'}
  <Labelled label="Pattern" help="Minute, hour, day, month and weekday.">
    {#snippet children(control)}
      <input
        {...control}
        value={textAt(schedule, 'cron')}
        oninput={(event) => set('cron', event.currentTarget.value)}
      />
    {/snippet}
  </Labelled>
{:else}
  {#if kind === 'weekly'}
    <div class="cluster" role="group" aria-label="Days">
      {#each WEEKDAYS as name (name)}
        <label class="option">
          <input
            type="checkbox"
            checked={textsAt(schedule, 'weekly').includes(name)}
            onchange={() => toggle(name)}
          />
          {WEEKDAY_LABELS[name]}
        </label>
      {/each}
    </div>
  {:else if kind === 'monthly'}
    {@render choice('Day of the month', DAYS, textAt(schedule, kind).padStart(2, '0'), (it) =>
      set(kind, Number(it)),
    )}
  {:else if kind === 'yearly'}
    {const [month = '01', day = '01'] = $derived(textAt(schedule, kind).split('-'))}
    {@render choice('Month', MONTHS, month, (it) => set(kind, `${it}-${day}`))}
    {@render choice('Day of the month', DAYS, day, (it) => set(kind, `${month}-${it}`))}
  {/if}
  <Labelled label="At">
    {#snippet children(control)}
      <input
        {...control}
        type="time"
        value={(textAt(schedule, timeKey) || '00:00').padStart(5, '0')}
        oninput={({ currentTarget: { value } }) => value && set(timeKey, value)}
      />
    {/snippet}
  </Labelled>
{/if}
