import { untrack } from 'svelte';
import { SAFE_IMAGES, type FileValue } from '#shared/files/file';
import { Refusal } from '#shared/model/problem';
import { useFormSource, type FormFiles } from '../../session/form-source';
import { thumbnailOf } from './images';

/** `pending` has not reached the server, and `away` is not on a device that cannot reach it. */
type State = 'loading' | 'ready' | 'pending' | 'away' | 'withheld';

interface Found {
  readonly state: State;
  readonly picture?: Blob;
}

export const STATE_LABELS: Partial<Record<State, string>> = {
  pending: 'Not arrived yet',
  away: 'Not on this device',
  withheld: 'Not available',
};

const LOOK_AGAIN_MS = 5_000;

export function isImage({ type }: FileValue): boolean {
  return SAFE_IMAGES.includes(type);
}

/** Whether a file can be had and, for an image, its address. It keeps asking while one is pending. */
export class Sighting {
  state = $state<State>('loading');
  url = $state<string>();

  /** Nothing is fetched while `subject` gives undefined. */
  constructor(subject: () => FileValue | undefined, size: 'thumbnail' | 'whole') {
    const live = useFormSource();
    const isOnline = $derived(live.current.connection === 'online');
    const hash = $derived(subject()?.hash);
    let turn = $state(0);
    let found = $state.raw<Found & { hash: string }>();

    $effect(() => {
      void [hash, isOnline, turn];
      const file = untrack(subject);
      if (!file || untrack(() => found?.hash === file.hash && found.state === 'ready')) return;
      let timer: ReturnType<typeof setTimeout> | undefined;
      let isLatest = true;
      void live.untracked
        .files()
        .then((files) => look(files, file, size))
        .catch(failed)
        .then((result) => {
          if (!isLatest) return;
          found = { ...result, hash: file.hash };
          const mayChange = result.state !== 'ready' && isOnline;
          if (mayChange) timer = setTimeout(() => (turn += 1), LOOK_AGAIN_MS);
        });
      return () => {
        isLatest = false;
        clearTimeout(timer);
      };
    });

    $effect(() => {
      const current = found?.hash === hash ? found : undefined;
      const url = current?.picture && URL.createObjectURL(current.picture);
      this.state = current?.state ?? 'loading';
      this.url = url;
      return () => url && URL.revokeObjectURL(url);
    });
  }
}

async function look(files: FormFiles, file: FileValue, size: string): Promise<Found> {
  if (!isImage(file)) {
    const isThere = (await files.find(file.hash)) ?? (await files.hasArrived(file.hash));
    return { state: isThere ? 'ready' : 'pending' };
  }
  const content = await files.open(file);
  if (!content) return { state: 'pending' };
  if (size === 'whole') return { state: 'ready', picture: content.blob };
  if (content.thumbnail) return { state: 'ready', picture: content.thumbnail };

  // What is only called an image is shown as any other file.
  const thumbnail = await thumbnailOf(content.blob).catch(() => undefined);
  if (thumbnail) await files.keep({ ...content, thumbnail }).catch(() => undefined);
  return { state: 'ready', picture: thumbnail };
}

function failed(error: unknown): Found {
  const isHidden = error instanceof Refusal && error.problem.code === 'not_found';
  return { state: isHidden ? 'withheld' : 'away' };
}
