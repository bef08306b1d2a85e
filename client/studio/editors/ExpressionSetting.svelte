<script lang="ts">
  import { textAt, type Key } from '#shared/draft/read';
  import type { ValueKind } from '#shared/expressions/scope';
  import type { Surroundings } from '#shared/publish/checker';
  import Deferred from '../controls/Deferred.svelte';
  import { problemAt, settingId } from '../controls/setting';
  import { useStudio } from '../studio.svelte';
  import { itemKeysAt } from './item-keys';
  import { codeEditor } from './on-demand';
  import { variablesBefore } from './variables';

  interface Props {
    node: string;
    key: Key;
    label: string;
    help?: string;
    around: Surroundings;
    mode?: 'expression' | 'template';
    expected?: ValueKind;
    lines?: number;
    /** In place of those that earlier rules set. */
    variables?: readonly string[];
    /** Keeps the key when its text is cleared, as a row of a record must. */
    keepsEmpty?: boolean;
  }

  let { node, key, around, mode = 'expression', variables, keepsEmpty, ...rest }: Props = $props();
  const studio = useStudio();
  const situation = $derived({
    app: studio.review.app,
    around,
    variables: variables ?? variablesBefore(studio.draft, node),
    itemKeys: itemKeysAt(studio.draft, node),
  });
</script>

<div data-setting={settingId(node, key)}>
  <Deferred
    part={codeEditor}
    {...rest}
    {mode}
    {situation}
    value={textAt(studio.node(node), key)}
    problem={problemAt(studio, node, key)}
    onchange={(text: string) => studio.draft.set(node, key, text || keepsEmpty ? text : undefined)}
  />
</div>
