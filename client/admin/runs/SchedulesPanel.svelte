<script lang="ts">
  import CalendarClock from '@lucide/svelte/icons/calendar-clock';
  import type { ScheduleSummary } from '#shared/model/schedule';
  import { formatMoment } from '../../language/format';
  import Fetched from '../../session/Fetched.svelte';
  import { adminPath } from '../../session/navigation';
  import Badge from '../../ui/Badge.svelte';
  import Button from '../../ui/Button.svelte';
  import Empty from '../../ui/Empty.svelte';
  import Row from '../../ui/Row.svelte';
  import { describeSchedule } from './words';
</script>

<Fetched path="/schedules?count=3">
  {#snippet children({ schedules }: { schedules: ScheduleSummary[] })}
    {#if schedules.length > 0}
      <p class="soft">Next times are in this device’s time zone.</p>
      <ul class="card padded ruled">
        {#each schedules as { name, label, schedule, timezone, active, next } (name)}
          <Row title={label} detail="{describeSchedule(schedule)} · {timezone}">
            {#if active}
              <ol class="small" aria-label="Next times">
                {#each next as time, index (index)}
                  <li>{formatMoment(time)}</li>
                {:else}
                  <li class="soft">Nothing is due</li>
                {/each}
              </ol>
            {:else}
              <Badge>Not active</Badge>
            {/if}
            <Button variant="quiet" href={adminPath('queue', { name })}>Runs</Button>
          </Row>
        {/each}
      </ul>
    {:else}
      <div class="card">
        <Empty
          icon={CalendarClock}
          title="Nothing is scheduled"
          text="Scheduled actions, timers and scheduled processes show up here."
        />
      </div>
    {/if}
  {/snippet}
</Fetched>
