import type { RescuedDraft, UnsentWork } from '#shared/model/rescue';
import { titleOf } from '../field/format';
import { plural } from '../language/language';
import type { Draft } from '../replica/database';
import { hashesIn } from '../replica/files/owed';
import type { Replica } from '../replica/replica';
import { notices } from '../ui/notices.svelte';
import { saveFile } from '../ui/save-file';
import { packRescue } from './rescue-file';

function rescued(replica: Replica, draft: Draft): RescuedDraft {
  const { type, document, fields, base, seenVersion } = draft;
  const title = titleOf(replica, replica.document(document) ?? draft).slice(0, 200);
  const common = { type, document, fields, title };
  if (draft.isNew) return { kind: 'create', ...common };
  return { kind: 'edit', ...common, base, seenVersion };
}

function hashesUnsent({ owed }: Replica, { drafts }: UnsentWork): Set<string> {
  const typed = drafts.flatMap(({ fields, base }) => {
    const known = hashesIn(base);
    return [...hashesIn(fields)].filter((hash) => !known.has(hash));
  });
  return new Set([...typed, ...[...owed.values()].flatMap(({ files }) => Object.keys(files))]);
}

/** Writes nothing and asks nothing of the server, so it works on a full disk and when revoked. */
export async function saveRescue(replica: Replica): Promise<void> {
  const { user, outbox, typed } = replica;
  const { mirror } = replica.device;
  const work: UnsentWork = {
    format: 1,
    username: user.username,
    device: mirror.progress.device,
    savedAt: new Date().toISOString(),
    commands: outbox,
    drafts: typed.map((draft) => rescued(replica, draft)),
  };

  const hashes = hashesUnsent(replica, work);
  const files = new Map<string, Uint8Array<ArrayBuffer>>();
  for (const hash of hashes) {
    // One file that cannot be read must not cost the rest.
    const bytes = await mirror.database.contents
      .get(hash)
      .then((content) => content?.blob.arrayBuffer())
      .catch(console.warn);
    if (bytes) files.set(hash, new Uint8Array(bytes));
  }

  const name = `docket-rescue-${user.username}-${work.savedAt.slice(0, 10)}.zip`;
  saveFile(new Blob([packRescue({ work, files })]), name);
  if (files.size < hashes.size) {
    const lost = hashes.size - files.size;
    notices.tell(
      'error',
      plural(
        lost,
        'The rescue file lacks # file that this device could not read.',
        'The rescue file lacks # files that this device could not read.',
      ),
    );
  }
}
