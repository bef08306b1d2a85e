import type { Process } from '../model/app';
import type { Values } from '../model/document';
import { Refusal } from '../model/problem';
import type { Context, Subject } from './context';
import type { Run } from './run';

export function subjectOf(run: Run, process: Process): Subject {
  const authority = run.runAs(process.runAs);
  return { process: process.name, timezone: process.timezone, authority, user: authority };
}

/** Runs a process's rules. Its result is whatever they leave in the variable `result`. */
export async function performProcess(
  context: Context,
  process: Process,
  parameters: Values,
): Promise<unknown> {
  const { workspace } = context.run;
  const start = workspace.savepoint();
  for (const name of process.parameters) context.variables.set(name, parameters[name] ?? null);
  try {
    await context.runTree(process.rules);
  } catch (error) {
    if (error instanceof Refusal && process.transactional) workspace.rollBack(start);
    throw error;
  }
  return context.variables.get('result') ?? null;
}
