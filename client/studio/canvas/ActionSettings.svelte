<!-- @component An action's condition and messages, and the settings that few actions need. -->
<script lang="ts">
  import { valueAt } from '#shared/draft/read';
  import { surroundingsOf } from '#shared/publish/check-rules';
  import type { ActionKind } from '#shared/rules/rule';
  import RunSettings from '../automation/RunSettings.svelte';
  import Transactional from '../automation/Transactional.svelte';
  import NamesSetting from '../controls/NamesSetting.svelte';
  import Switch from '../controls/Switch.svelte';
  import SwitchSetting from '../controls/SwitchSetting.svelte';
  import ExpressionSetting from '../editors/ExpressionSetting.svelte';
  import TimezoneSetting from '../editors/TimezoneSetting.svelte';
  import { useDiagram } from './diagram.svelte';
  import { isStartedByUser } from './graph';

  let { node, kind }: { node: string; kind: ActionKind } = $props();
  const diagram = useDiagram();
  const action = $derived(diagram.studio.node(node));
  const around = $derived(surroundingsOf({ place: kind, type: diagram.compiled }));
  const has = (key: string): boolean => valueAt(action, key) !== undefined;
  const announces = $derived(action?.success === true || has('successMessage'));
  const ignoresAll = $derived(action?.ignoreChanges === '*');
  const fields = $derived(
    [...(diagram.compiled?.paths.values() ?? [])].map(({ path, label }) => ({
      value: path,
      label,
    })),
  );

  /** A message is announced even without `success`, so it has to go too. */
  function announce(isOn: boolean): void {
    diagram.studio.edit((draft) => {
      draft.set(node, 'success', isOn || undefined);
      if (!isOn) draft.set(node, 'successMessage', undefined);
    });
  }
</script>

<ExpressionSetting
  {node}
  key="condition"
  label="Condition"
  help="The action runs only while this is true."
  {around}
  expected="boolean"
/>
{#if has('condition') || has('conditionMessage')}
  <ExpressionSetting
    {node}
    key="conditionMessage"
    label="Message when it is not met"
    {around}
    mode="template"
  />
{/if}
{#if kind === 'user' || announces}
  <div><Switch label="Show a message on success" checked={announces} onchange={announce} /></div>
{/if}
{#if announces}
  <ExpressionSetting {node} key="successMessage" label="Success message" {around} mode="template" />
{/if}

<h3>Advanced</h3>
<Transactional {node} />
<SwitchSetting
  {node}
  key="needsFiles"
  label="Wait for files"
  help="It runs only once every photo and file of the document has reached the server."
  fallback={false}
/>
{#if isStartedByUser(kind) || has('ignoreChanges')}
  <div>
    <Switch
      label="Ignore all changes by others"
      help="Otherwise it is refused if the document changed since the user last saw it."
      checked={ignoresAll}
      onchange={(isOn) => diagram.studio.draft.set(node, 'ignoreChanges', isOn ? '*' : undefined)}
    />
  </div>
  {#if !ignoresAll}
    <NamesSetting {node} key="ignoreChanges" label="Ignore changes to" options={fields} />
  {/if}
{/if}
{#if kind !== 'scheduled'}<TimezoneSetting {node} />{/if}
<RunSettings {node} />

<style>
  h3 {
    padding-top: var(--space-4);
    border-top: var(--border);
  }
</style>
