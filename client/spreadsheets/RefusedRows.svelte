<script lang="ts">
  import type { Tally } from '#shared/model/import';
  import { formatCount } from '../language/format';
  import { translate } from '../language/translate.svelte';

  let { tally, heading = 'Why it was refused' }: { tally: Tally; heading?: string } = $props();
</script>

{#if tally.refused.length > 0}
  <!-- A keyboard can scroll only what takes the focus. -->
  <!-- svelte-ignore a11y_no_noninteractive_tabindex -->
  <section aria-label="Refused rows" tabindex="0">
    <table>
      <thead><tr><th scope="col">Row</th><th scope="col">{heading}</th></tr></thead>
      <tbody>
        {#each tally.refused as { row, message }, index (index)}
          <tr><th scope="row">{row}</th><td>{translate(message)}</td></tr>
        {/each}
      </tbody>
    </table>
    {#if tally.moreRefused}<p class="soft">And {formatCount(tally.moreRefused)} more.</p>{/if}
  </section>
{/if}

<style>
  section {
    max-height: 14rem;
    padding-inline: var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
    overflow-y: auto;
  }
  th:first-child {
    width: 5rem;
  }
</style>
