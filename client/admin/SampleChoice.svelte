<script lang="ts">
  import Fetched from '../session/Fetched.svelte';

  interface Sample {
    readonly name: string;
    readonly label: string;
    readonly types: readonly string[];
  }

  let { value = $bindable(), orNone }: { value: string | null; orNone?: boolean } = $props();
</script>

{#snippet choice(name: string | null, label: string, detail: string)}
  <label class="option card">
    <input type="radio" name="sample" required value={name} bind:group={value} />
    <span><strong>{label}</strong><br /><span class="small soft">{detail}</span></span>
  </label>
{/snippet}

<Fetched path="/samples">
  {#snippet children({ samples }: { samples: Sample[] })}
    <fieldset>
      <legend>Start with</legend>
      {#each samples as { name, label, types } (name)}
        {@render choice(name, label, `A sample app: ${types.join(', ')}`)}
      {/each}
      {#if orNone}{@render choice(null, 'No app', 'Build your own in the studio')}{/if}
    </fieldset>
  {/snippet}
</Fetched>

<style>
  label {
    margin-top: var(--space-2);
    padding: var(--space-2) var(--space-3);
  }
  label:has(:checked) {
    border-color: var(--accent);
    background: var(--accent-wash);
  }
</style>
