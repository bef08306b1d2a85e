<script lang="ts">
  import { translate } from '../../language/translate.svelte';

  interface Props {
    label: string;
    help?: string;
    problem?: string;
    checked: boolean;
    onchange: (checked: boolean) => void;
  }

  let { label, help, problem, checked, onchange }: Props = $props();
  const id = $props.id();
</script>

<label class="option">
  <input type="checkbox" aria-describedby={id} bind:checked={() => checked, onchange} />
  {label}
</label>
<div {id} class="small">
  {#if problem}<p class="problem" role="alert">{translate(problem)}</p>{/if}
  {#if help}<p class="soft">{help}</p>{/if}
</div>

<style>
  div {
    margin: calc(-1 * var(--space-2)) 0 0 2.25rem;
  }
  .problem {
    color: var(--red);
    font-weight: 650;
  }
</style>
