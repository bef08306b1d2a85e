import { v7 as uuid } from 'uuid';
import type { Command } from '#shared/model/command';
import type { User } from '#shared/model/user';
import { planCommand, type Result } from '../commit/commands';
import type { Plan } from '../commit/committer';
import type { Core } from '../core';
import { answerTo, type Answer } from './errors';

/** A problem is answered, not thrown: a failed action may have writes that must be committed. */
export function planRequest(
  core: Core,
  { username }: User,
  command: Omit<Command, 'id'>,
  bodyOf: (result: Result) => unknown,
): Plan<Answer> {
  const plan = planCommand(core, { command: { id: uuid(), ...command }, username });
  return async (view) => {
    const work = await plan(view);
    return async (transaction) => {
      const result = await work(transaction);
      const { problem } = result.verdict;
      return problem ? answerTo(problem) : { status: 200, body: bodyOf(result) };
    };
  };
}
