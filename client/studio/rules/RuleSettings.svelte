<script lang="ts">
  import { labelIn } from '#shared/draft/read';
  import { surroundingsOf } from '#shared/publish/check-rules';
  import { commonSettings } from '#shared/rules/rule';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Pane from '../controls/Pane.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import ExpressionSetting from '../editors/ExpressionSetting.svelte';
  import { ownerOf } from '../nodes';
  import { ownControls, typeOf } from './catalogue';
  import { prose } from './controls';
  import { useEditing } from './editing.svelte';
  import { usesOf } from './named-rules';
  import SchemaForm from './SchemaForm.svelte';

  let { node }: { node: string } = $props();
  const editing = useEditing();
  const { studio } = editing;
  const rule = $derived(studio.node(node) ?? {});
  const type = $derived(typeOf(rule));
  const around = $derived(surroundingsOf(editing.subject().tree));
  const owner = $derived(studio.file && ownerOf(studio.draft, node));
  const shared = $derived(owner === editing.subject().node ? undefined : studio.node(owner ?? ''));

  function onclose(): void {
    editing.focusRule(node);
    editing.select(undefined);
  }
</script>

<Pane title={translate(type?.label) ?? 'Unknown rule'} {onclose}>
  <p class="soft">{prose(type?.summary ?? '')}</p>
  {#if shared}
    {const uses = $derived(plural(usesOf(studio.file, shared.name).length, '# use', '# uses'))}
    <Banner tone="purple">
      This is part of "{labelIn(shared)}", which has {uses}. A change here holds for all.
    </Banner>
  {/if}
  <SchemaForm {node} controls={ownControls(rule)} {around} />
  <hr />
  <ExpressionSetting
    {node}
    key="when"
    label="Execute condition"
    help={translate(commonSettings.when.description)}
    expected="boolean"
    {around}
  />
  <TextSetting
    {node}
    key="label"
    label="Rule label"
    help={translate(commonSettings.label.description)}
  />
  <TextSetting
    {node}
    key="description"
    label="Description"
    help={translate(commonSettings.description.description)}
  />
</Pane>

<style>
  hr {
    width: 100%;
    border: 0;
    border-top: var(--border);
  }
</style>
