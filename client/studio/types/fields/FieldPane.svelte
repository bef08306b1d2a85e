<script lang="ts">
  import { nameIn } from '#shared/draft/read';
  import { FORMULA_ROOTS } from '#shared/model/dependencies';
  import { DOCUMENT_ROOTS, type Surroundings } from '#shared/publish/checker';
  import { translate } from '../../../language/translate.svelte';
  import NodePane from '../../controls/NodePane.svelte';
  import Setting from '../../controls/Setting.svelte';
  import SwitchSetting from '../../controls/SwitchSetting.svelte';
  import TextSetting from '../../controls/TextSetting.svelte';
  import ExpressionSetting from '../../editors/ExpressionSetting.svelte';
  import { useStudio } from '../../studio.svelte';
  import { defaultHelp, formulaHelp } from './help';
  import { kindOf, KINDS } from './kinds';
  import KindSetting from './KindSetting.svelte';
  import RequiredSetting from './RequiredSetting.svelte';

  const MEASURES = /* text */ { value: 'value', length: 'length', files: 'number of files' };

  let { node, isNew }: { node: string; isNew: boolean } = $props();
  const studio = useStudio();
  const { draft } = studio;
  const field = $derived(studio.node(node) ?? {});
  const kind = $derived(kindOf(field));
  const [typeName, line] = $derived(
    draft
      .lineOf(node)
      .slice(1, -1)
      .map((id) => nameIn(studio.node(id))),
  );
  const type = $derived(studio.review.app.types.get(typeName ?? ''));
  const around: Surroundings = $derived({
    type,
    line,
    roots: new Set(line ? [...DOCUMENT_ROOTS, 'SRL'] : DOCUMENT_ROOTS),
  });
  const path = $derived(line ? `${line}.${nameIn(field)}` : nameIn(field));
  const compiled = $derived(type?.paths.get(path));
  const expected = $derived(compiled?.kind);
  const holdsOneValue = $derived(kind?.name !== 'lines' && kind?.name !== 'sequence');
  const isPlain = $derived(holdsOneValue && expected !== 'object');
  const isTyped = $derived(kind?.name !== 'sequence' && field.computed === undefined);
  const measure = $derived.by(() => {
    if (kind?.name === 'lines') return 'number of lines';
    if (kind?.name === 'signature') return 'number of signatures';
    return kind?.bounds && MEASURES[kind.bounds];
  });

  /** A setting that does not apply still shows while it has a value, so that it can be cleared. */
  const shows = (key: string, applies: boolean): boolean => applies || field[key] !== undefined;

  function changeKind(name: string): void {
    const next = kindOf({ type: name });
    const lost = [...(kind?.settings.keys() ?? [])].filter((key) => !next?.settings.has(key));
    draft.transact(() => {
      for (const key of lost) draft.set(node, key, undefined);
      draft.set(node, 'type', name);
    });
  }
</script>

<NodePane {node} title={line ? 'Column' : 'Field'} {isNew}>
  <Setting
    {node}
    key="type"
    label="Kind"
    help={studio.isPublished(node)
      ? 'Publishing another kind converts the stored values.'
      : undefined}
  >
    {#snippet children(control)}
      <select {...control} bind:value={() => kind?.name ?? '', changeKind}>
        {#each KINDS.filter((it) => it.isColumn || !line) as { name, label } (name)}
          <option value={name}>{translate(label)}</option>
        {/each}
      </select>
    {/snippet}
  </Setting>
  {#each kind?.settings ?? [] as [key, schema] (key)}<KindSetting {node} {key} {schema} />{/each}
  <TextSetting {node} key="help" label="Help" help="Shown under the field." />

  {#if shows('required', isTyped)}<RequiredSetting {node} {around} />{/if}
  {#if shows('unique', isPlain && !line)}
    <SwitchSetting
      {node}
      key="unique"
      label="Unique"
      help="No two documents may have the same value."
    />
  {/if}
  {#if shows('indexed', isPlain && !line)}
    <SwitchSetting
      {node}
      key="indexed"
      label="Indexed"
      help="Among very many documents, the server finds a value quickly, or sorts by a number or date. It saves a little slower."
    />
  {/if}
  {#if shows('default', isPlain && isTyped)}
    <ExpressionSetting
      {node}
      key="default"
      label="Default"
      help={defaultHelp(compiled)}
      {around}
      {expected}
    />
  {/if}
  {#if shows('computed', holdsOneValue)}
    <ExpressionSetting
      {node}
      key="computed"
      label="Formula"
      help={formulaHelp(compiled, type)}
      around={{ ...around, roots: FORMULA_ROOTS }}
      {expected}
    />
  {/if}
  {#each Object.entries({ min: 'Minimum', max: 'Maximum' }) as [key, label] (key)}
    {#if shows(key, measure !== undefined)}
      <ExpressionSetting {node} {key} label="{label} {measure ?? ''}" {around} />
    {/if}
  {/each}
  <ExpressionSetting
    {node}
    key="shownWhen"
    label="Shown when"
    help="Leave it empty to show the field always."
    {around}
    expected="boolean"
  />
</NodePane>
