import type { Person } from '#shared/model/user';
import { matching } from '../ui/matching';
import type { Option } from '../ui/Picker.svelte';

/** For a picker, whose values are then usernames. */
export function findPeople(people: readonly Person[], query: string, limit: number): Option[] {
  return matching(people, query, ({ displayName, username }) => `${displayName} ${username}`)
    .slice(0, limit)
    .map(({ displayName, username }) => ({
      value: username,
      label: displayName,
      detail: username,
    }));
}
