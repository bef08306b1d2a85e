<script lang="ts">
  import { textAt, type Key } from '#shared/draft/read';
  import { ExpressionError } from '#shared/expressions/errors';
  import { isStructured } from '#shared/filters/operands';
  import { parseSort } from '#shared/filters/sort';
  import type { DocumentType } from '#shared/model/app';
  import Group from '../controls/Group.svelte';
  import { problemAt, settingId } from '../controls/setting';
  import { filterFields } from '../editors/filter-rows';
  import { useStudio } from '../studio.svelte';

  let { node, key, label, type }: { node: string; key: Key; label: string; type: DocumentType } =
    $props();
  const studio = useStudio();
  const fields = $derived(
    filterFields(type).filter(({ name, kind }) => !isStructured({ field: name, kind })),
  );

  /** Each as `name` or `-name`. A sort that cannot be read shows its fault, and is started anew. */
  const sorts = $derived.by(() => {
    try {
      const parsed = parseSort(textAt(studio.node(node), key), type);
      return parsed.map(({ by, descending }) => (descending ? '-' : '') + by.field);
    } catch (error) {
      if (error instanceof ExpressionError) return [];
      throw error;
    }
  });

  function set(index: number, sort: string): void {
    const next = sorts.toSpliced(index, 1, sort).filter(Boolean);
    studio.draft.set(node, key, next.join() || undefined);
  }
</script>

<Group {label} setting={settingId(node, key)} problem={problemAt(studio, node, key)}>
  {#each [...sorts, ''] as value, index (`${index}/${sorts.length}`)}
    <select
      aria-label={index === 0 ? 'First by' : 'Then by'}
      {value}
      onchange={(event) => set(index, event.currentTarget.value)}
    >
      <option value="">{index === 0 ? 'In no particular order' : 'Then by…'}</option>
      {#each fields as field (field.name)}
        <option value={field.name}>{field.label}, ascending</option>
        <option value="-{field.name}">{field.label}, descending</option>
      {/each}
    </select>
  {/each}
</Group>
