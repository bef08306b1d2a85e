<!-- @component What a draft holds for fields that the app no longer has. -->
<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import { pick } from '#shared/model/change';
  import Banner from '../../ui/Banner.svelte';
  import { changesIn, rowsOf } from '../changes';
  import ChangeTable from '../ChangeTable.svelte';
  import type { Editor } from './editor.svelte';

  interface Props {
    type: DocumentType;
    editor: Editor;
    names: readonly string[];
  }

  let { type, editor, names }: Props = $props();
  const { fields, base } = $derived(editor.draft ?? { fields: {}, base: {} });
  const changes = $derived(changesIn(type, base, pick(fields, names)));
</script>

{#if changes.length > 0}
  <section class="card padded stack">
    <Banner tone="amber">
      The form has changed since you typed this. When you save, it is kept in your inbox.
    </Banner>
    <ChangeTable
      rows={rowsOf(editor.live.current, type, changes)}
      before="Was"
      after="Your value"
    />
  </section>
{/if}
