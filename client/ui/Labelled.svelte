<!-- @component A label, help and problem around one control, tied to it for screen readers. -->
<script lang="ts" module>
  /** Spread these on the control. */
  export interface Control {
    id: string;
    'aria-labelledby': string;
    'aria-describedby': string;
    'aria-invalid': true | undefined;
    'aria-required': true | undefined;
  }
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import { translate } from '../language/translate.svelte';

  interface Props {
    label: string;
    help?: string;
    problem?: string;
    required?: boolean;
    children: Snippet<[Control]>;
  }

  let { label, help, problem, required, children }: Props = $props();
  const id = $props.id();
</script>

<div class="labelled">
  <label id="{id}-label" for={id} class={{ required }}>{label}</label>
  {@render children({
    id,
    'aria-labelledby': `${id}-label`,
    'aria-describedby': `${id}-notes`,
    'aria-invalid': problem ? true : undefined,
    'aria-required': required || undefined,
  })}
  <div id="{id}-notes" class="small">
    {#if problem}<p class="problem" role="alert">{translate(problem)}</p>{/if}
    {#if help}<p class="soft">{help}</p>{/if}
  </div>
</div>

<style>
  .labelled {
    min-width: 0;
  }
  label {
    display: block;
    margin-bottom: var(--space-1);
    color: var(--ink-soft);
    font-size: var(--text-s);
    font-weight: 650;
  }
  .required::after {
    color: var(--red);
    content: ' *' / '';
  }
  p {
    margin-top: var(--space-1);
  }
  .problem {
    color: var(--red);
    font-weight: 650;
  }
</style>
