<script lang="ts">
  import { useFormSource } from '../../session/form-source';
  import { matching } from '../../ui/matching';
  import Picker, { type Option } from '../../ui/Picker.svelte';
  import { formatValue } from '../format';
  import type { FieldOf, InputProps } from './input';

  let { field, value, control, onchange }: InputProps<FieldOf<'user'>> = $props();
  const live = useFormSource();

  function search(query: string, limit: number): Option[] {
    const { group } = field;
    const people = [...live.current.people.values()].filter(
      (person) => person.active && (!group || person.groups.includes(group)),
    );
    return matching(people, query, (person) => `${person.displayName} ${person.username}`)
      .sort((a, b) => a.displayName.localeCompare(b.displayName))
      .slice(0, limit)
      .map(({ username, displayName }) => ({
        value: username,
        label: displayName,
        detail: username === displayName ? undefined : username,
      }));
  }
</script>

<Picker {control} picked={formatValue(live.current, field, value)} {search} {onchange} />
