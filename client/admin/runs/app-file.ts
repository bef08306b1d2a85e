import { labelOf } from '#shared/model/names';
import { crawlName } from '#shared/model/task';

interface Named {
  readonly name: string;
  readonly label?: string;
}

export interface ProcessFile extends Named {
  readonly description?: string;
  readonly parameters?: readonly string[];
}

/** What the queue's screens read from the published file. Devices are not sent these parts. */
export interface AppFile {
  readonly processes?: readonly ProcessFile[];
  readonly sources?: readonly Named[];
  readonly types?: readonly (Named & {
    readonly actions?: readonly (Named & { readonly kind?: string })[];
    readonly triggers?: readonly (Named & { readonly vetoable?: boolean })[];
  })[];
}

/** All that runs through the queue, by the name that its runs have. */
export function queuedIn({ processes = [], sources = [], types = [] }: AppFile): Required<Named>[] {
  const ofTypes = types.flatMap(({ actions = [], triggers = [], ...type }) =>
    [
      ...actions.filter(({ kind = 'user' }) => kind !== 'user'),
      ...triggers.filter(({ vetoable }) => !vetoable),
    ].map((it) => ({ name: `${type.name}.${it.name}`, label: `${labelOf(type)}: ${labelOf(it)}` })),
  );
  return [
    ...processes.map((it) => ({ name: it.name, label: labelOf(it) })),
    ...sources.map((it) => ({ name: crawlName(it.name), label: labelOf(it) })),
    ...ofTypes,
  ];
}
