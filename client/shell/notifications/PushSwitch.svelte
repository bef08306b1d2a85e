<script lang="ts">
  import { attempt } from '../../ui/attempt';
  import { canPush, startPush, stopPush, wantsPush } from './push';

  let isOn = $state(wantsPush());
  let isBusy = $state(false);

  async function change(): Promise<void> {
    isBusy = true;
    await attempt(isOn ? startPush : stopPush);
    isOn = wantsPush();
    isBusy = false;
  }
</script>

{#if canPush}
  <section class="card padded">
    <h2>Notifications</h2>
    <label class="option">
      <input
        type="checkbox"
        role="switch"
        disabled={isBusy}
        bind:checked={isOn}
        onchange={change}
      />
      Show them on this device, even while Docket is closed
    </label>
  </section>
{/if}
