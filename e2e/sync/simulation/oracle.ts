/**
 * Who sees what in the simulation's app, spelled out by hand. It shares no code with the product,
 * so the two cannot be wrong in the same way.
 */
export class Oracle {
  constructor(
    readonly users,
    readonly revisions,
    readonly findSite,
  ) {}

  /** The fields and columns of a document that a user sees, or undefined for none of it. */
  paths(username, document) {
    const { groups } = this.users.get(username);
    const [isOffice, isWorker] = [groups.includes('office'), groups.includes('workers')];
    if (document.type === 'record') return undefined;
    if (document.type === 'job') return this.#jobPaths(username, document, isOffice, isWorker);
    if (document.type === 'memo') return isOffice || isWorker ? ['title'] : undefined;
    if (isOffice || document.fields.manager === username) return ['name', 'manager', 'rate'];
    return isWorker ? ['name', 'manager'] : undefined;
  }

  /** The document as the user's devices must hold it, or undefined if they must not. */
  held(username, document) {
    const paths = this.paths(username, document);
    if (!paths || (document.type === 'job' && !(document.fields.priority > 0))) return undefined;
    return { ...document, fields: valuesAt(paths, document.fields) };
  }

  #jobPaths(username, { status, fields }, isOffice, isWorker) {
    const isAssigned = fields.worker === username;
    const isManaging =
      ['submitted', 'approved'].includes(status) &&
      this.findSite(fields.site)?.fields.manager === username;
    if (!isOffice && !isAssigned && !isManaging) return undefined;

    const { removesExtra, removesUnit, hidesHint } = this.revisions;
    const isSenior = isOffice || isManaging;
    const sometimes = {
      extra: !removesExtra,
      'items.unit': !removesUnit,
      hint: isSenior || !hidesHint,
      review: isSenior || status === 'approved',
      locked: isSenior,
      'items.price': isSenior,
      siteName: isOffice || isWorker,
      siteRate: isOffice,
      cost: isOffice,
    };
    return [...ALWAYS_SEEN, ...Object.keys(sometimes).filter((path) => sometimes[path])];
  }
}

/** Whoever sees a job at all sees these. */
export const ALWAYS_SEEN = [
  ...['number', 'site', 'worker', 'title', 'code', 'notes', 'total', 'priority', 'count'],
  ...['stamps', 'items', 'items.name', 'items.quantity'],
];

export function valuesAt(paths, values) {
  const columns = paths.filter((path) => path.startsWith('items.')).map((path) => path.slice(6));
  const pick = (names, from) => Object.fromEntries(names.map((name) => [name, from[name] ?? null]));
  const picked = pick(
    paths.filter((path) => !path.includes('.')),
    values,
  );
  if (picked.items) picked.items = picked.items.map((line) => pick(['_id', ...columns], line));
  return picked;
}
