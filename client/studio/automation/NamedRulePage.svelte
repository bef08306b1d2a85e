<script lang="ts">
  import { labelIn, nameIn } from '#shared/draft/read';
  import { PLACES } from '#shared/publish/check-rules';
  import { WITH_DOCUMENT, type Place } from '#shared/rules/rule';
  import { plural } from '../../language/language';
  import Button from '../../ui/Button.svelte';
  import Labelled from '../../ui/Labelled.svelte';
  import Group from '../controls/Group.svelte';
  import { useStudioNavigation } from '../navigation.svelte';
  import { ownerOf } from '../nodes';
  import { deleteNamed, placeOfUse, usesOf } from '../rules/named-rules';
  import RuleTree from '../rules/RuleTree.svelte';
  import { useStudio } from '../studio.svelte';
  import Heading from './Heading.svelte';
  import Start from './Start.svelte';

  let { node }: { node: string } = $props();
  const studio = useStudio();
  const navigation = useStudioNavigation();
  const { draft } = studio;
  const types = $derived(studio.review.app.types);
  const uses = $derived(usesOf(studio.file, nameIn(studio.node(node))));
  const first = $derived(uses.flatMap((id) => placeOfUse(draft, id) ?? [])[0]);

  // It has no place of its own, and what it may read and do depends on one.
  let chosen = $state<{ place?: Place; type?: string }>({});
  const place = $derived(chosen.place ?? first?.place ?? (types.size > 0 ? 'user' : 'process'));
  const typeName = $derived(chosen.type ?? first?.type ?? [...types.keys()][0] ?? '');
  const hasDocument = $derived(WITH_DOCUMENT.includes(place));
</script>

<Heading {node} noun="Named rule" ondelete={() => deleteNamed(draft, node)} />
<RuleTree {node} tree={{ place, type: hasDocument ? types.get(typeName) : undefined }}>
  <Start {node} summary={plural(uses.length, '# use', '# uses')}>
    <Labelled
      label="Edit it as in"
      help="Decides which rules and fields are offered here. Publishing checks it at each use."
    >
      {#snippet children(control)}
        <select {...control} bind:value={() => place, (it) => (chosen.place = it)}>
          {#each Object.entries(PLACES) as [value, { label }] (value)}
            <option {value}>
              {label}
            </option>
          {/each}
        </select>
      {/snippet}
    </Labelled>
    {#if hasDocument}
      <Labelled label="Of the type">
        {#snippet children(control)}
          <select {...control} bind:value={() => typeName, (it) => (chosen.type = it)}>
            {#each types.values() as { name, label } (name)}
              <option value={name}>
                {label}
              </option>
            {/each}
          </select>
        {/snippet}
      </Labelled>
    {/if}
    <Group label="Used in">
      <div class="cluster">
        {#each uses as id (id)}
          <Button onclick={() => navigation.reveal(id)}>
            {labelIn(studio.node(ownerOf(draft, id) ?? ''))}
          </Button>
        {:else}
          <p class="soft">No tree yet. Each offers it in its library.</p>
        {/each}
      </div>
    </Group>
  </Start>
</RuleTree>
