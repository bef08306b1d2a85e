<!-- @component Bars as a list of links. Each says its figure in words, so the bar is only a help. -->
<script lang="ts" module>
  import type { Tone } from '../../ui/tone';

  export interface Bar {
    readonly key: string;
    readonly label: string;
    readonly href: string;
    readonly tone?: Tone;
    readonly value: number;
    /** A second, larger value, drawn as a thin line beyond the bar. */
    readonly reach?: number;
    readonly text: string;
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';

  interface Props {
    title: string;
    bars: readonly Bar[];
    children?: Snippet;
  }

  let { title, bars, children }: Props = $props();
  const most = $derived(Math.max(1, ...bars.map(({ value, reach }) => reach ?? value)));
  const width = (value: number): string => (value ? `max(3px, ${(100 * value) / most}%)` : '0');
</script>

<div class="chart">
  <h3>{title}</h3>
  {#if bars.length > 0}
    <ul aria-label={title}>
      {#each bars as { key, label, href, tone = 'grey', value, reach = 0, text } (key)}
        <li>
          <a {href} data-tone={tone}>
            <span>{label}</span>
            <span class="figure small">{text}</span>
            <span class="track">
              <span class="reach" style:width={width(reach)}></span>
              <span class="bar" style:width={width(value)}></span>
            </span>
          </a>
        </li>
      {/each}
    </ul>
  {/if}
  {#if children}<p class="small soft">{@render children()}</p>{/if}
</div>

<style>
  .chart {
    display: grid;
    grid-template-columns: minmax(0, 1fr);
    align-content: start;
    gap: var(--space-2);
  }
  a {
    display: flex;
    flex-wrap: wrap;
    align-items: baseline;
    justify-content: space-between;
    gap: var(--space-1) var(--space-2);
    min-height: var(--touch);
    margin-inline: calc(-1 * var(--space-2));
    padding: var(--space-1) var(--space-2) var(--space-2);
    border-radius: var(--radius);
    color: inherit;
    text-decoration: none;
  }
  a:hover {
    background: var(--paper);
  }
  .figure {
    font-weight: 650;
  }
  .track {
    display: grid;
    align-items: center;
    width: 100%;
    border-radius: var(--space-1);
    background: var(--sunken);
  }
  .track span {
    grid-area: 1 / 1;
    border-radius: inherit;
    background: var(--tone);
    forced-color-adjust: none;
  }
  .bar {
    height: var(--space-2);
  }
  .reach {
    height: 2px;
  }
</style>
