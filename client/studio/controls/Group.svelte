<!-- @component Several controls that make one setting, with its problem and help. -->
<script lang="ts">
  import type { Snippet } from 'svelte';
  import { translate } from '../../language/translate.svelte';

  interface Props {
    label: string;
    help?: string;
    problem?: string;
    /** Its `settingId`, if it edits one value of the draft. */
    setting?: string;
    children: Snippet;
  }

  let { label, help, problem, setting, children }: Props = $props();
</script>

<fieldset data-setting={setting}>
  <legend>{label}</legend>
  <div class="stack">
    {@render children()}
    {#if problem}<p class="problem small" role="alert">{translate(problem)}</p>{/if}
    {#if help}<p class="small soft">{help}</p>{/if}
  </div>
</fieldset>

<style>
  .stack {
    gap: var(--space-2);
    margin-top: var(--space-1);
  }
  .problem {
    color: var(--red);
    font-weight: 650;
  }
</style>
