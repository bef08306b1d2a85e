import { mayCreate, rightsOn } from '../access/rights';
import { parseValues } from '../fields/parse';
import { typeNamed, type DocumentType } from '../model/app';
import type { Command } from '../model/command';
import type { Document } from '../model/document';
import { Refusal, type Problem } from '../model/problem';
import type { User } from '../model/user';
import { contextFor, perform } from './action';
import { addComment } from './comments';
import { Context } from './context';
import { deleteDocument } from './documents';
import { applyEdits, withAuthors, type Edited } from './edits';
import { Unknowable, type Host } from './host';
import { barrierTo, type Target } from './offers';
import { conclude, type Outcome } from './outcome';
import { Run } from './run';
import { newDocument, rightsOnNew, save, stage, withValues } from './save';
import { refuseStale } from './stale';

export interface Sender {
  readonly user: User;
  /** Left out for a caller who is there to be asked: a clash then refuses the whole command. */
  readonly device?: string;
  /** Whose new document it is, where the user only settles their entry. */
  readonly creator?: string;
}

/**
 * Works out what a command does, and changes nothing itself. The server commits the outcome;
 * a device shows it until the server's arrives.
 */
export function execute(command: Command, sender: Sender, host: Host): Promise<Outcome> {
  const { user, device, creator = user.username } = sender;
  const seen = { document: command.document, version: command.seenVersion };
  const run = new Run(host, { id: command.id, answers: command.answers, seen, user, device });
  return conclude(run, async () => {
    if (command.kind === 'discard') return undefined;
    const type = typeNamed(host.app, command.type);
    const target = await (command.kind === 'create'
      ? blank(run, type, command, creator)
      : existing(run, type, command));
    return KINDS[command.kind](Context.root(run), command, target);
  });
}

type Ending = Pick<Outcome, 'problem'> & Partial<Pick<Outcome, 'clashes'>>;

const KINDS = { create: edit, edit, act, delete: remove, comment };

async function existing(run: Run, type: DocumentType, command: Command): Promise<Target> {
  const document = await run.workspace.load(command.document);
  const rights = document?.type === type.name && rightsOn(run.app, run.origin.user, document);
  if (document && rights) return { document, rights };
  throw notFound(type);
}

/** One answer for what is missing and what is hidden, so that neither can be told apart (G6). */
export function notFound(type: DocumentType): Refusal {
  const message = `This ${type.label.toLowerCase()} is not available to you. It may have been given to someone else, or deleted.`;
  return new Refusal('not_found', message);
}

async function blank(
  run: Run,
  type: DocumentType,
  command: Command,
  creator: string,
): Promise<Target> {
  const { user } = run.origin;
  if (!mayCreate(type, user)) {
    throw new Refusal('forbidden', `You may not create a new ${type.label.toLowerCase()}.`);
  }
  if (await run.host.isTaken(command.document)) throw new Refusal('conflict', 'That id is in use.');
  const document = newDocument(run, type, command.document, creator);
  const given = withValues(document, parseValues(type.fields, command.fields ?? {}, run));
  return { document, rights: await rightsOnNew(run, given) };
}

async function stageEdits(run: Run, command: Command, target: Target): Promise<Edited> {
  const edited = await applyEdits(run, target.document, target.rights, command);
  const [clash] = edited.clashes;
  if (clash && run.origin.device === undefined) {
    const label = run.typeOf(edited.document).fields.get(clash.field)?.label;
    const message = `${label} no longer has the value given in base.`;
    throw new Refusal('conflict', message, { field: clash.field });
  }
  const isUntouched = edited.document === run.workspace.peek(command.document);
  return {
    document: isUntouched ? edited.document : await stage(run, edited.document),
    clashes: await withAuthors(run, command.document, edited.clashes),
  };
}

async function edit(root: Context, command: Command, target: Target): Promise<Ending> {
  const { document, clashes } = await stageEdits(root.run, command, target);
  await keepingIfUndecided(root.run, document, () => save(root, document.id));
  return { clashes };
}

async function remove(root: Context, command: Command, target: Target): Promise<Ending> {
  if (!target.rights.delete) throw new Refusal('forbidden', 'You may not delete this here.');
  await refuseStale(root.run, { clashes: [], ...target }, []);
  await keepingIfUndecided(root.run, target.document, () => deleteDocument(root, command.document));
  return {};
}

async function comment(root: Context, command: Command): Promise<Ending> {
  await addComment(root, command.document, command.comment ?? '');
  return {};
}

async function act(root: Context, command: Command, target: Target): Promise<Ending> {
  const { run } = root;
  const action = run.typeOf(target.document).actions.get(command.action ?? '');
  if (action?.kind !== 'user') {
    throw new Refusal('not_found', `There is no user action named "${command.action}".`);
  }
  const barrier = barrierTo(run, root.user, action, target);
  if (barrier) throw Refusal.of(barrier);

  const { document, clashes } = await stageEdits(run, command, target);
  if (action.to) await refuseStale(run, { clashes, ...target }, action.ignoreChanges);
  const work = async (): Promise<Problem | undefined> =>
    perform(contextFor(root, action, document), action, 0);
  return { problem: await keepingIfUndecided(run, document, work), clashes };
}

/** Where a device must stop guessing, it goes on showing the user's own edits and no more. */
async function keepingIfUndecided<T>(
  run: Run,
  edited: Document,
  work: () => Promise<T>,
): Promise<T> {
  try {
    return await work();
  } catch (error) {
    if (error instanceof Unknowable) {
      run.workspace.rollBack(0);
      run.workspace.put(edited.id, edited);
      run.workspace.markSaved(edited.id);
    }
    throw error;
  }
}
