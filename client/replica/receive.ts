import { maskValues } from '#shared/access/mask';
import { rightsOn } from '#shared/access/rights';
import { typeNamed } from '#shared/model/app';
import type { Verdict } from '#shared/model/command';
import { advance, type Cursor, type Delta, type Frame } from '#shared/protocol/messages';
import type { Edition } from '#shared/replication/published';
import { applyUpdate } from '#shared/replication/state';
import type { Progress, Tables } from './database';
import type { Mirror } from './mirror';
import { PageEditor } from './page-editor';

/** A frame, with the edition that its cursor names if the device does not have that yet. */
export interface Delivery extends Frame {
  readonly edition?: Edition;
}

/** The device does not hold what the server thinks it does. Connecting again puts that right. */
export class OutOfStep extends Error {}

function roundOf(cursor: Cursor | undefined, type: string): string | undefined {
  const position = cursor?.types[type];
  return position && `${cursor.epoch} ${position.round}`;
}

/**
 * Stores frames in one transaction: the documents, the cursor that vouches for them, and the end
 * of each command that has its verdict. Only the first of them may bring a new edition or user.
 */
export async function receive(
  mirror: Mirror,
  frames: readonly Delivery[],
  /** Where the device stood after the frames before these. */
  known: Progress,
  now: number,
): Promise<Progress> {
  refuseMoved(mirror.progress, known);
  const editor = new PageEditor(mirror.database, mirror.confirmed);
  let { cursor, isFilled, givenBack } = known;
  for (const frame of frames) {
    if (cursor && frame.cursor && frame.cursor.epoch !== cursor.epoch) givenBack = 0;
    cursor = frame.cursor ?? cursor;
    // An empty batch is the last.
    const { takenBack } = frame;
    if (takenBack !== undefined) givenBack = takenBack === givenBack ? undefined : takenBack;
    if (cursor && frame.through !== undefined) cursor = advance(cursor, frame.through);
    const round = (type: string): string => roundOf(cursor, type) ?? '';

    for (const delta of frame.deltas ?? []) await applyDelta(mirror, editor, delta, round);
    for (const whole of frame.wholes ?? []) await editor.put(whole, round(whole.document.type));
    for (const id of frame.removed ?? []) await editor.remove(id);
    if (frame.complete) editor.sweep(round);
    isFilled ||= frame.complete === true;
  }
  const progress = { ...known, cursor, isFilled, givenBack, revision: known.revision + 1 };
  await store(mirror, frames, editor, progress, now);
  return progress;
}

/** Another tab may have synced meanwhile, or the browser may have wiped its storage. */
function refuseMoved(progress: Progress | undefined, known: Progress): void {
  if (progress?.device !== known.device || progress.revision !== known.revision) {
    throw new OutOfStep();
  }
}

async function applyDelta(
  { app, user }: Mirror,
  editor: PageEditor,
  { head, update }: Delta,
  round: (type: string) => string,
): Promise<void> {
  const held = await editor.get(head.id);
  const next = held?.document.version === head.version - 1 && applyUpdate(held.state, update);
  if (!held || !next) throw new OutOfStep();

  // A delta comes only where the view has stayed the same, so the old rights still tell it.
  const view = rightsOn(app, user, held.document)?.view ?? new Set<string>();
  const fields = maskValues(typeNamed(app, held.document.type), view, next.values);
  const document = { ...held.document, members: undefined, ...head, fields };
  await editor.put({ document, state: next.state }, round(document.type));
}

async function store(
  mirror: Mirror,
  frames: readonly Delivery[],
  editor: PageEditor,
  progress: Progress,
  now: number,
): Promise<void> {
  const { database, progress: known } = mirror;
  const { pages, loaded, states, emptied } = editor.writes(progress.revision, mirror.app);
  const { edition, user, people } = frames[0] ?? {};
  const verdicts = frames.flatMap((frame) => frame.verdicts ?? []);
  const isRestored = known.cursor && progress.cursor?.epoch !== known.cursor.epoch;
  const hasGivenBack = known.givenBack !== undefined && progress.givenBack === undefined;
  const restoring = isRestored || hasGivenBack ? await import('./give-back') : undefined;

  await database.transaction('rw', database.tables, async (tables) => {
    refuseMoved(await tables.progress.get(0), known);
    await tables.progress.put(progress, 0);
    if (edition ?? user) {
      const context = await tables.context.get(0);
      const news = { ...(edition && { edition }), ...(user && { user, people }) };
      await tables.context.put({ ...context, ...news }, 0);
    }
    await Promise.all([tables.pages.bulkPut(pages), tables.states.bulkPut(states)]);
    await Promise.all([tables.pages.bulkDelete(emptied), tables.states.bulkDelete(emptied)]);

    if (verdicts.length > 0) await dequeue(tables, verdicts, now);
    if (isRestored) await restoring?.prepareToGiveBack(tables, mirror, frames, now);
    else await restoring?.forgetDocuments(tables);
    for (const { inbox, settled } of frames) {
      if (inbox) await tables.inbox.bulkPut(inbox);
      if (settled) await tables.inbox.bulkDelete([...settled]);
    }
  });
  mirror.notePages(progress.revision, loaded);
}

/** The commands are kept, in case the server is restored to before them (G11). */
async function dequeue(
  { outbox, kept }: Tables,
  verdicts: readonly Verdict[],
  at: number,
): Promise<void> {
  const stamps = new Map(verdicts.map(({ command, stamp = '' }) => [command, stamp]));
  const items = await outbox
    .where('command.id')
    .anyOf([...stamps.keys()])
    .toArray();
  const commands = new Map(items.map(({ command }) => [command.id, command]));
  const answered = [...stamps].flatMap(([id, stamp]) => {
    const command = commands.get(id);
    return command ? { command, stamp, at } : [];
  });
  await Promise.all([outbox.bulkDelete(items.map((it) => it.position)), kept.bulkAdd(answered)]);
}
