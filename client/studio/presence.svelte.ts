import type { Awareness } from 'y-protocols/awareness';
import type { Person } from '#shared/model/user';

/** Dark enough to carry white initials, and told apart in both themes. */
const COLORS = ['#b4421e', '#1d6f8c', '#6d44a8', '#26713f', '#a3266a', '#7d5c00'];

/** What an admin is doing. `user` is in the form that the script editor's cursors read. */
export interface Whereabouts {
  readonly user: { readonly name: string; readonly color: string; readonly colorLight: string };
  /** The id of the node whose page they have open, and of the one that they have selected. */
  readonly page?: string;
  readonly selected?: string;
  /** On a canvas, in its own coordinates. */
  readonly pointer?: { readonly x: number; readonly y: number };
}

export interface Colleague extends Whereabouts {
  readonly client: number;
}

/** Who else is in the studio, and where. */
export class Presence {
  others = $state.raw<readonly Colleague[]>([]);

  constructor(
    readonly awareness: Awareness,
    { username, displayName }: Person,
  ) {
    const hash = [...username].reduce((sum, letter) => sum + (letter.codePointAt(0) ?? 0), 0);
    const color = COLORS[hash % COLORS.length];
    awareness.setLocalState({ user: { name: displayName, color, colorLight: `${color}33` } });
    awareness.on('change', (_changes: unknown, origin: unknown) => {
      if (origin === 'local') return;
      this.others = [...awareness.getStates()]
        .filter(([client, state]) => client !== awareness.clientID && state.user)
        .map(([client, state]) => ({ ...(state as Whereabouts), client }));
    });
  }

  share(changes: Omit<Whereabouts, 'user'>): void {
    this.awareness.setLocalState({ ...this.awareness.getLocalState(), ...changes });
  }

  /** The colleagues who have a node selected. */
  at(node: string): Colleague[] {
    return this.others.filter(({ selected }) => selected === node);
  }
}
