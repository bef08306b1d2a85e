<script lang="ts">
  import { typeNamed } from '#shared/model/app';
  import type { Document } from '#shared/model/document';
  import { useFormSource } from '../../session/form-source';
  import { matching } from '../../ui/matching';
  import Picker, { type Option } from '../../ui/Picker.svelte';
  import { formatFields, formatValue, listFields, titleOf } from '../format';
  import { defaultOrder, inOrder } from '../list/order';
  import { Search } from '../list/search';
  import type { Found } from '../server-documents';
  import type { FieldOf, InputProps } from './input';

  /** Among this many matches, those that match by title come first. */
  const MAX_RANKED = 1000;

  let { field, value, control, onchange }: InputProps<FieldOf<'reference'>> = $props();
  const live = useFormSource();
  const type = $derived(typeNamed(live.current.app, field.to));
  const held = $derived(live.current.documents(field.to));
  const sorted = $derived(inOrder(live.untracked, type, held, defaultOrder(type)));
  let offered: readonly Document[] = [];

  async function search(query: string, limit: number): Promise<Option[]> {
    const replica = live.current;
    const found = Search.of(type).find(replica, sorted, query).slice(0, MAX_RANKED);
    const byTitle = matching(found, query, (document) => titleOf(replica, document));
    const here = [...new Set([...byTitle, ...found])].slice(0, limit);
    const asksServer = !replica.holdsAll(field.to) && replica.connection === 'online';
    const there = asksServer ? await searchThere(query, limit).catch(() => null) : null;
    const others = there?.documents.filter(({ id }) => here.every((it) => it.id !== id)) ?? [];
    offered = [...here, ...others].slice(0, limit);
    return offered.map((document) => ({
      value: document.id,
      label: titleOf(replica, document),
      detail: formatFields(replica, listFields(type), document),
    }));
  }

  /** On demand, since it takes a session and a visitor's form has none. */
  async function searchThere(query: string, limit: number): Promise<Found> {
    const { searchServer } = await import('../server-documents');
    return searchServer(field.to, { search: query }, limit);
  }

  function pick(id: string | null): void {
    const document = offered.find((it) => it.id === id);
    if (document && !live.current.document(document.id)) live.current.borrow(document);
    onchange(id);
  }
</script>

<Picker {control} picked={formatValue(live.current, field, value)} {search} onchange={pick} />
