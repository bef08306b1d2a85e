import * as z from 'zod';
import { rightsOn } from '../access/rights';
import { ActionEnded, contextFor, perform } from '../engine/action';
import { barrierTo } from '../engine/offers';
import type { Context } from '../engine/context';
import { selectDocuments } from '../engine/documents';
import { save } from '../engine/save';
import { refuseStale } from '../engine/stale';
import { Refusal } from '../model/problem';
import { filter, typeName } from '../model/settings';
import { defineRule } from './rule';

export const runAction = defineRule({
  label: 'Run Action',
  category: 'Automation',
  summary:
    'Runs a user action as the same user, with all its checks: on this document, or with `type` on each that `filter` selects.',
  settings: {
    action: z.string().describe('The name of the user action.'),
    type: typeName
      .optional()
      .describe('The type of the documents, to run it on others than this one.'),
    filter: filter
      .optional()
      .describe('Which documents of that type. An empty filter selects them all.'),
  },
  causes: ({ action, type }, tree) => [['action', type ?? tree.type?.name ?? '', action]],
  check(rule, checker, tree) {
    const type = rule.type === undefined ? tree.type : checker.app.types.get(rule.type);
    if (rule.type === undefined && (!type || rule.filter !== undefined)) {
      checker.at('type').report('Name the type of the documents to run the action on');
    }
    if (rule.type !== undefined && rule.filter === undefined) {
      checker.at('filter').report('Give a filter. An empty one selects every document');
    }
    const actions = [...(type?.actions.values() ?? [])].filter(({ kind }) => kind === 'user');
    if (type) {
      checker.at('action').knows(
        'user action',
        rule.action,
        actions.map(({ name }) => name),
      );
    }
  },
  async run({ action, type, filter }, context) {
    const targets = type ? await selectDocuments(context, { type, filter }) : [context.document];
    for (const { id } of targets) await runOn(context, id, action);
  },
});

async function runOn(context: Context, id: string, name: string): Promise<void> {
  const { run } = context;
  const user = context.subject.authority ?? context.user;
  // Saved first, so that an inner failure rolls back to a state that has been validated.
  await save(context, id);
  const document = run.workspace.peek(id);
  const action = document && run.typeOf(document).actions.get(name);
  if (!document || !action) return;

  const start = run.workspace.savepoint();
  let problem;
  try {
    const rights = rightsOn(run.app, user, document);
    if (!rights) {
      throw new Refusal(
        'forbidden',
        `You may not use ${action.label} on a document that you cannot see.`,
      );
    }
    const barrier = barrierTo(run, user, action, { document, rights });
    if (barrier) throw Refusal.of(barrier);
    if (action.to) await refuseStale(run, { document, rights, clashes: [] }, action.ignoreChanges);
    problem = await perform(contextFor(context, action, document), action, start);
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    run.workspace.rollBack(start);
    throw new ActionEnded(error.problem);
  }
  if (problem) throw new ActionEnded(problem, { document: id, errorStatus: action.errorStatus });
}
