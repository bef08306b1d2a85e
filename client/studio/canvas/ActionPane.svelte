<script lang="ts">
  import FlaskConical from '@lucide/svelte/icons/flask-conical';
  import ListTree from '@lucide/svelte/icons/list-tree';
  import { objectsAt, textAt } from '#shared/draft/read';
  import { ruleTypes } from '#shared/rules/registry';
  import type { ActionKind } from '#shared/rules/rule';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import Button from '../../ui/Button.svelte';
  import Naming from '../controls/Naming.svelte';
  import SelectSetting from '../controls/SelectSetting.svelte';
  import Setting from '../controls/Setting.svelte';
  import ActionSettings from './ActionSettings.svelte';
  import ActionStart from './ActionStart.svelte';
  import { RULES, useDiagram } from './diagram.svelte';
  import { changeKind } from './edits';
  import { ACTION_KINDS, kindOf, type Shape } from './graph';
  import ItemPane from './ItemPane.svelte';
  import { KINDS } from './kinds';
  import Sources from './Sources.svelte';

  const MAX_RULES_NAMED = 4;

  let { shape }: { shape: Shape } = $props();
  const diagram = useDiagram();
  const node = $derived(shape.id);
  const action = $derived(diagram.studio.node(node));
  const kind = $derived(kindOf(action));
  const rules = $derived(
    objectsAt(action, 'rules').map(
      (rule) =>
        textAt(rule, 'label') ||
        (translate(ruleTypes.get(textAt(rule, 'rule'))?.label) ?? 'Unknown'),
    ),
  );
  const named = $derived(rules.slice(0, MAX_RULES_NAMED).join(', '));
  const ending = $derived(rules.length > MAX_RULES_NAMED ? '…' : '.');

  function setKind(next: ActionKind): void {
    diagram.studio.edit((draft) => changeKind(draft, node, next));
  }
</script>

<ItemPane id={node} title="Action">
  <Naming {node} focus={diagram.added === node} />
  <div class="pair">
    <Button icon={ListTree} onclick={() => diagram.navigation.select(node + RULES)}>
      Edit rules
    </Button>
    <Button icon={FlaskConical} onclick={() => diagram.openTest(node)}>Test</Button>
    <p class="small soft">
      {#if rules.length === 0}
        No rules yet. Rules can set fields, ask questions and send messages.
      {:else}
        {plural(rules.length, '# rule', '# rules')}: {named + ending}
      {/if}
    </p>
  </div>
  <Setting {node} key="kind" label="Kind" help={KINDS[kind].help}>
    {#snippet children(control)}
      <select {...control} bind:value={() => kind, setKind}>
        {#each ACTION_KINDS as value (value)}<option {value}>{KINDS[value].label}</option>{/each}
      </select>
    {/snippet}
  </Setting>
  <ActionStart {node} {kind} />
  <Sources {shape} />
  <SelectSetting
    {node}
    key="to"
    label="Leads to"
    options={diagram.statusOptions}
    none="The status stays"
  />
  <SelectSetting
    {node}
    key="errorStatus"
    label="On an error, leads to"
    options={diagram.statusOptions}
    none="The status stays"
  />
  <ActionSettings {node} {kind} />
</ItemPane>

<style>
  .pair {
    display: grid;
    grid-template-columns: 1fr 1fr;
    gap: var(--space-1) var(--space-2);
  }
  p {
    grid-column: 1 / -1;
  }
</style>
