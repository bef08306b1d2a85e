import { mayCreate, rightsOn, type Rights } from '../access/rights';
import { parseValues } from '../fields/parse';
import { typeNamed, type DocumentType } from '../model/app';
import type { Command } from '../model/command';
import type { Document } from '../model/document';
import { Refusal } from '../model/problem';
import type { User } from '../model/user';
import { barrierTo, contextFor, perform, unmetCondition } from './action';
import { Context } from './context';
import { derive } from './derive';
import { applyEdits, withAuthors, type Edited } from './edits';
import { Unknowable, type Host } from './host';
import { outcomeOf, refused, type Outcome } from './outcome';
import { Run } from './run';
import { newDocument, stage, withValues } from './save';
import { refuseStale } from './stale';

export interface Sender {
  readonly user: User;
  /** Left out for a caller who is there to be asked: a clash then refuses the whole command. */
  readonly device?: string;
}

/** The document that a command is about, and its sender's rights on it. */
interface Target {
  readonly document: Document;
  readonly rights: Rights;
}

/**
 * Works out what a command does, and changes nothing itself. The server commits the outcome;
 * a device shows it until the server's arrives.
 */
export async function execute(command: Command, sender: Sender, host: Host): Promise<Outcome> {
  const run = new Run(host, { ...sender, id: command.id, answers: command.answers });
  if (command.kind === 'discard') return outcomeOf(run, { state: 'applied' });
  try {
    const type = typeNamed(host.app, command.type);
    const target = await (command.kind === 'create' ? blank : existing)(run, type, command);
    if (command.kind === 'act') return await act(run, command, target);
    if (command.kind === 'delete') return await remove(run, command, target);
    return await edit(run, command, target);
  } catch (error) {
    if (error instanceof Refusal) return refused(error.problem);
    if (error instanceof Unknowable) return outcomeOf(run, { state: 'undecided' });
    throw error;
  }
}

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

async function blank(run: Run, type: DocumentType, command: Command): Promise<Target> {
  const { user } = run.origin;
  if (!mayCreate(type, user)) {
    throw new Refusal('forbidden', `You may not create a new ${type.label.toLowerCase()}.`);
  }
  if (await run.host.isTaken(command.document)) throw new Refusal('conflict', 'That id is in use.');
  const document = newDocument(run, type, command.document, user.username);
  const given = withValues(document, parseValues(type.fields, command.fields ?? {}, run));
  return { document, rights: await rightsOnNew(run, given) };
}

const NO_RIGHTS: Rights = {
  groups: new Set(),
  view: new Set(),
  edit: new Set(),
  delete: false,
  viewKey: '',
};

/** A new document's own values and defaults decide who its members are. */
export async function rightsOnNew(run: Run, document: Document): Promise<Rights> {
  const savepoint = run.workspace.savepoint();
  const derived = await derive(run, document);
  run.workspace.rollBack(savepoint);
  return rightsOn(run.app, run.origin.user, derived) ?? NO_RIGHTS;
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

async function edit(run: Run, command: Command, target: Target): Promise<Outcome> {
  const { document, clashes } = await stageEdits(run, command, target);
  await keepingIfUndecided(run, document, () => new Context(run, {}, []).save(document.id));
  return outcomeOf(run, { state: 'applied', clashes });
}

async function remove(run: Run, command: Command, target: Target): Promise<Outcome> {
  if (!target.rights.delete) throw new Refusal('forbidden', 'You may not delete this here.');
  await refuseStale(run, { ...target, seenVersion: command.seenVersion, clashes: [] }, []);
  const context = new Context(run, {}, []);
  await keepingIfUndecided(run, target.document, () => context.delete(command.document));
  return outcomeOf(run, { state: 'applied' });
}

async function act(run: Run, command: Command, target: Target): Promise<Outcome> {
  const action = run.typeOf(target.document).actions.get(command.action ?? '');
  if (!action) throw new Refusal('not_found', `There is no action named "${command.action}".`);
  const barrier = barrierTo(run, action, target.document, target.rights);
  if (barrier) throw Refusal.of(barrier);

  const { document, clashes } = await stageEdits(run, command, target);
  if (action.to) {
    const sight = { ...target, seenVersion: command.seenVersion, clashes };
    await refuseStale(run, sight, action.ignoreChanges);
  }
  const context = contextFor(run, action, document);
  const problem = await keepingIfUndecided(run, document, async () => {
    const unmet = await unmetCondition(context, action);
    if (unmet) throw Refusal.of(unmet);
    return perform(context, action);
  });
  return outcomeOf(run, problem ? { state: 'failed', problem } : { state: 'applied', clashes });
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
