import type { User } from '#shared/model/user';
import { planCommand, type Result } from '../commit/commands';
import { identified, type CommandRequest } from '../commit/identities';
import type { Plan } from '../commit/plans';
import type { Core } from '../core';
import { answerTo, type Answer } from './errors';
import type { Identity } from './writes';

/** A problem is answered, not thrown: a failed action may have writes that must be committed. */
export function planRequest(
  core: Core,
  { username, visit }: User,
  request: CommandRequest,
  bodyOf: (result: Result) => unknown,
  identity?: Identity,
): Plan<Answer> {
  const plan = planCommand(core, {
    command: identified(core, request, identity?.id),
    username,
    visit: visit?.id,
  });
  return async (view) => {
    const work = await plan(view);
    return async (transaction) => {
      const result = await work(transaction);
      const { problem } = result.verdict;
      return problem ? answerTo(problem) : { status: 200, body: bodyOf(result) };
    };
  };
}
