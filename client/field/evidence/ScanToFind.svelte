<!-- @component Opens the one document that has a scanned code, or else searches the list for it. -->
<script lang="ts">
  import type { DocumentType } from '#shared/model/app';
  import { linesOf, type Document } from '#shared/model/document';
  import { useReplica } from '../../session/live-replica.svelte';
  import { documentPath, useNavigation } from '../../session/navigation';
  import type { ListView } from '../list/list-view.svelte';
  import ScanButton from './ScanButton.svelte';

  let { type, view }: { type: DocumentType; view: ListView } = $props();
  const live = useReplica();
  const navigation = useNavigation();

  function find(code: string): void {
    const fields = [...type.paths.values()].filter((field) => field.type === 'barcode');
    const hasCode = (document: Document): boolean =>
      fields.some(({ name, parent }) => {
        const holders = parent ? linesOf(document.fields[parent]) : [document.fields];
        return holders.some((values) => values[name] === code);
      });
    const [only, other] = live.untracked.documents(type.name).filter(hasCode);
    if (only && !other) return void navigation.navigate(documentPath(type.name, only.id));
    view.clear();
    view.query = code;
  }
</script>

<ScanButton onscan={find} />
