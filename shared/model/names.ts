/** `approvedAt` and `approved_at` both become "Approved at". */
export function labelOf(thing: { name: string; label?: string }): string {
  if (thing.label) return thing.label;
  const words = thing.name
    .replace(/([a-z\d])([A-Z])/g, '$1 $2')
    .replace(/[_-]+/g, ' ')
    .toLowerCase();
  return words.charAt(0).toUpperCase() + words.slice(1);
}

export const ID = /^[A-Za-z0-9][\w-]{0,63}$/;

export function isId(value: unknown): value is string {
  return typeof value === 'string' && ID.test(value);
}

export function byName<T extends { name: string }>(things: readonly T[]): Map<string, T> {
  return new Map(things.map((thing) => [thing.name, thing]));
}
