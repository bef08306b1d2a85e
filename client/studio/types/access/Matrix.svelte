<!-- @component What one access group may do with each field in each status. -->
<script lang="ts">
  import type { Level } from '#shared/access/matrix';
  import { axesOf, matrixIn } from '#shared/draft/permissions';
  import { setDeletable, setLevel, type Cells } from '#shared/draft/set-permissions';
  import { useStudio } from '../../studio.svelte';
  import {
    cellLabel,
    LEVEL_LABELS,
    levelsFor,
    nextLevel,
    shownLevel,
    stepWithArrows,
  } from './cells';
  import SetAll from './SetAll.svelte';

  const choicesOf = (levels: readonly Level[]): [Level, string][] =>
    levels.map((level) => [level, LEVEL_LABELS[level]]);
  const FOR_COLUMNS = choicesOf(['hidden', 'view', 'edit']);
  const FOR_DELETING = [
    [false, 'No'],
    [true, 'Yes'],
  ] as const;

  let { type, group }: { type: string; group: string } = $props();
  const studio = useStudio();
  const { draft } = studio;
  const axes = $derived(axesOf(studio.node(type)));
  const matrix = $derived(matrixIn(axes, studio.node(group)));

  const set = (cells: Cells, level: Level): void => setLevel(draft, group, cells, level);
</script>

{#snippet cell(place: string, text: string, level: Level, onclick: () => void)}
  <td>
    <button
      type="button"
      class={level}
      data-steps
      aria-label="{place}: {text}"
      {onclick}
      onkeydown={stepWithArrows}
    >
      {text}
    </button>
  </td>
{/snippet}

<p class="small soft">
  Press a cell to change it, or a heading to set its whole row or column. Fields and statuses that
  you add later follow what you set for a whole column or row.
</p>
<div class="card">
  <table>
    <thead>
      <tr>
        <th>
          <SetAll label="Set everything" choices={FOR_COLUMNS} onpick={(it) => set({}, it)}>
            Everything
          </SetAll>
        </th>
        {#each axes.statuses as { id, name, label } (id)}
          <th scope="col" class="status">
            <SetAll
              label="Set all in {label}"
              choices={FOR_COLUMNS}
              onpick={(it) => set({ status: id }, it)}
            >
              <span>
                {label}
                {#if !matrix.get(name)?.isOpen}<small class="soft">No access</small>{/if}
              </span>
            </SetAll>
          </th>
        {/each}
      </tr>
    </thead>
    <tbody>
      {#each axes.rows as row (row.id)}
        <tr>
          <th scope="row" class={{ column: row.parent }}>
            <SetAll
              label="Set {row.label} in every status"
              choices={choicesOf(levelsFor(row))}
              onpick={(it) => set({ field: row.id }, it)}
            >
              <span class="truncate">{row.label}</span>
            </SetAll>
          </th>
          {#each axes.statuses as { id, name, label } (id)}
            {const level = $derived(shownLevel(axes.rows, matrix.get(name), row))}
            {@render cell(`${row.label} in ${label}`, cellLabel(row, level), level, () =>
              set({ status: id, field: row.id }, nextLevel(row, level)),
            )}
          {/each}
        </tr>
      {/each}
      <tr class="deleting">
        <th scope="row">
          <SetAll
            label="Set deleting in every status"
            choices={FOR_DELETING}
            onpick={(it) => setDeletable(draft, group, {}, it)}
          >
            Delete the document
          </SetAll>
        </th>
        {#each axes.statuses as { id, name, label } (id)}
          {const may = $derived(matrix.get(name)?.delete)}
          {@render cell(`Delete in ${label}`, may ? 'Yes' : 'No', may ? 'edit' : 'hidden', () =>
            setDeletable(draft, group, { status: id }, !may),
          )}
        {/each}
      </tr>
    </tbody>
  </table>
</div>
{#if axes.rows.some(({ computed }) => computed !== undefined)}
  <p class="small soft">
    A field with a formula shows either “as inputs”, only to those who see all that it is made from,
    or always.
  </p>
{/if}

<style>
  .card {
    max-height: calc(100dvh - 10rem);
    overflow: auto;
  }
  th,
  td {
    padding: 0;
    vertical-align: middle;
  }
  th {
    position: sticky;
    z-index: 1;
    background: var(--surface);
    color: var(--ink);
  }
  thead th {
    z-index: 2;
    top: 0;
    box-shadow: 0 1px var(--edge);
  }
  th:first-child {
    left: 0;
    width: 11rem;
    min-width: 8rem;
    max-width: 11rem;
  }
  thead th:first-child {
    z-index: 3;
  }
  .status {
    --justify: center;
    min-width: 6rem;
    text-align: center;
  }
  small {
    display: block;
    font-weight: 400;
  }
  .column {
    padding-left: var(--space-4);
    font-weight: 400;
  }
  .deleting {
    border-top-color: var(--edge);
  }
  button {
    width: 100%;
    height: var(--touch);
    border: 4px solid var(--surface);
    border-radius: var(--radius-l);
    outline-offset: -3px;
    background: var(--blue-wash);
    color: var(--blue);
    font-size: var(--text-s);
    font-weight: 650;
  }
  .hidden {
    background: none;
    color: var(--ink-soft);
    font-weight: 400;
  }
  .edit {
    background: var(--accent);
    color: var(--on-accent);
  }
  button:hover {
    box-shadow: inset 0 0 0 1px var(--edge);
  }
</style>
