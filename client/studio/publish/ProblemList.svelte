<script lang="ts">
  import ChevronRight from '@lucide/svelte/icons/chevron-right';
  import CircleX from '@lucide/svelte/icons/circle-x';
  import TriangleAlert from '@lucide/svelte/icons/triangle-alert';
  import { translate } from '../../language/translate.svelte';
  import Button from '../../ui/Button.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import type { Problem } from './problems';

  let { problems, onleave }: { problems: readonly Problem[]; onleave?: () => void } = $props();
  const navigation = useStudioNavigation();

  function follow({ node, path }: Problem): void {
    onleave?.();
    void navigation.reveal(node, path);
  }
</script>

<ul class="ruled">
  {#each problems as problem (problem.id)}
    {const Mark = $derived(problem.blocks ? CircleX : TriangleAlert)}
    {const { node, path, isStray } = $derived(problem)}
    <li data-tone={problem.blocks ? 'red' : 'amber'}>
      <button type="button" onclick={() => follow(problem)}>
        <Mark
          size={20}
          color="var(--tone)"
          role="img"
          aria-label={problem.blocks ? 'Problem' : 'Warning'}
        />
        <span>
          <strong class="small">{problem.place}</strong>
          {translate(problem.message).replace(/\.$/, '')}.
        </span>
        <ChevronRight size={18} />
      </button>
      {#if isStray}
        <Button
          aria-label="Remove {path.at(-1)}"
          onclick={() => navigation.studio.draft.set(node, path, undefined)}
        >
          Remove
        </Button>
      {/if}
    </li>
  {/each}
</ul>

<style>
  li {
    display: flex;
    align-items: center;
    gap: var(--space-2);
  }
  button {
    display: flex;
    align-items: center;
    gap: var(--space-3);
    flex: 1;
    min-width: 0;
    padding: var(--space-2);
    border-radius: var(--radius);
    text-align: left;
  }
  button:hover {
    background: var(--sunken);
  }
  span {
    flex: 1;
    min-width: 0;
  }
  strong {
    display: block;
  }
</style>
