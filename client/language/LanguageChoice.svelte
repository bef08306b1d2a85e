<script lang="ts">
  import Labelled from '../ui/Labelled.svelte';
  import { chooseLanguage, chosenLanguage } from './language';
  import { LANGUAGES } from './languages';
</script>

<Labelled label="Language">
  {#snippet children(control)}
    <select {...control} onchange={({ currentTarget }) => chooseLanguage(currentTarget.value)}>
      <option value="">The same as the browser</option>
      {#each Object.entries(LANGUAGES) as [code, name] (code)}
        <option value={code} lang={code} selected={code === chosenLanguage}>{name}</option>
      {/each}
    </select>
  {/snippet}
</Labelled>
