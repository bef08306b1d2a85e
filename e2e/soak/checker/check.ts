import { isDeepStrictEqual } from 'node:util';
import { byId, differences, groupBy, miscounts } from './compare';
import { checkCopies } from './copies';
import { Model } from './model';

/** Gives a sentence for each violation, which starts with the guarantee that it breaks. */
export function check(evidence) {
  const { model, violations, forInbox } = replay(evidence);
  const inbox = evidence.stored.inbox.map(({ id }) => id);
  return [
    ...checkVerdicts(evidence),
    ...checkOrder(evidence),
    ...violations,
    ...checkDocuments(evidence, model),
    ...miscounts(inbox, forInbox).map((it) => `G1: the inbox has ${it}`),
    ...checkQueue(evidence, model),
    ...checkCalls(evidence, model),
    ...checkCopies(evidence),
  ];
}

/** The one ending that no model can foresee: a kill has cut off this payment, or one before it. */
export function isCutOff({ problem }) {
  return problem?.code === 'failed' && /was cut off|has already been made/.test(problem.message);
}

function* checkVerdicts({ saved, heard, stored }) {
  const kept = groupBy(stored.verdicts, ({ command }) => command);
  const answered = new Set(heard.map(({ command }) => command));
  const made = new Set(saved);
  for (const id of saved) if (!answered.has(id)) yield `G1: ${id} was saved, and never answered`;
  for (const [id, { length }] of kept) {
    if (length > 1) yield `G2: ${id} was committed ${length} times`;
    if (!made.has(id)) yield `G2: ${id} was committed, and no device made it`;
  }
  for (const verdict of heard) {
    const [first] = kept.get(verdict.command) ?? [];
    if (!first) yield `G3: ${verdict.command} was acknowledged, and is not in the store`;
    else if (!isDeepStrictEqual(verdict, first)) yield `G2: ${verdict.command} had two verdicts`;
  }
}

function* checkOrder({ sent, stored }) {
  const places = new Map(stored.verdicts.map(({ command }, place) => [command, place]));
  const latest = new Map();
  for (const { id, device } of sent.filter((it) => places.has(it.id))) {
    if (places.get(id) < latest.get(device)) yield `G4: ${id} overtook its device's earlier work`;
    latest.set(device, places.get(id));
  }
}

/** If one command at a time, in the order of commits, gives the same, the history is serializable. */
function replay({ opening, sent, stored }) {
  const [model, commands] = [new Model(opening), byId(sent)];
  const [violations, forInbox] = [[], []];
  for (const verdict of stored.verdicts.filter(({ command }) => commands.has(command))) {
    const command = commands.get(verdict.command);
    const wasCutOff = command.action === 'pay' && isCutOff(verdict);
    const { code, told, clashes } = model.apply(command, { wasCutOff });
    if (code || clashes) forInbox.push(command.id);
    const found = JSON.stringify([verdict.problem?.code, verdict.messages[0]?.message]);
    const due = JSON.stringify([code, told]);
    if (found !== due) violations.push(`G4: ${JSON.stringify(command)} gave ${found}, not ${due}`);
  }
  return { model, violations, forInbox };
}

function* checkDocuments({ opening, stored }, model) {
  const contents = (documents) =>
    new Map(
      documents.map(({ id, type, status, createdBy, fields }) => {
        return [id, { type, createdBy, fields, ...(type === 'job' && { status }) }];
      }),
    );
  const found = contents(stored.documents.filter(({ type }) => type !== 'record'));
  const due = contents([...model.documents.values()]);
  for (const difference of differences(found, due)) yield `G4: the store has ${difference}`;

  const total = (documents) => documents.reduce((sum, it) => sum + (it.fields.balance ?? 0), 0);
  const [before, after] = [total(opening), total(stored.documents)];
  if (before !== after) yield `G4: the accounts began with ${before}, and now hold ${after}`;
}

function* checkQueue({ stored }, model) {
  for (const { name, state, error } of stored.runs) {
    if (state !== 'completed') yield `G10: a run of ${name} is left as ${state}: ${error}`;
  }
  const records = stored.documents.filter(({ type }) => type === 'record');
  const written = records.map(({ fields }) => textOf(fields));
  for (const it of miscounts(written, model.records)) yield `G10: triggers wrote ${it}`;
}

function textOf({ kind, subject, number }) {
  return `${kind} ${subject} ${number}`;
}

/** A call may be repeated under its key. One under another key needs a user to have been warned. */
function* checkCalls({ calls, stored }, model) {
  const heard = new Set(calls.map(textOf));
  for (const call of model.calls) if (!heard.has(call)) yield `G10: the bank never had ${call}`;

  const due = groupBy(model.calls, (call) => call.split(' ')[1]);
  const warnings = groupBy(stored.verdicts.filter(isCutOff), ({ document }) => document);
  for (const [subject, own] of groupBy(calls, (call) => call.subject)) {
    const { size } = new Set(own.map(({ key, number }) => `${key} ${number}`));
    const most = (due.get(subject)?.length ?? 0) + (warnings.get(subject)?.length ?? 0);
    if (size > most) {
      yield `G2: the bank had ${size} calls for ${subject}, and ${most} are explained`;
    }
  }
}
