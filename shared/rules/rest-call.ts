import * as z from 'zod';
import type { Context } from '../engine/context';
import { callOut } from '../engine/effects';
import { isSuccess, MAX_RETRIES, quoteAnswer, type HttpAnswer } from '../model/http';
import { Refusal } from '../model/problem';
import { renderRequest, requestTemplate, type Render } from '../model/request-template';
import { variableName } from '../model/settings';
import { defineRule } from './rule';

/** A script's calls take these too. */
export const callSettings = requestTemplate.extend({
  allowErrors: z.boolean().default(false).describe('Goes on after an answer outside 2xx.'),
  timeout: z
    .number()
    .positive()
    .optional()
    .describe("Seconds for each try, within the server's limit."),
  retries: z
    .int()
    .min(0)
    .max(MAX_RETRIES)
    .default(0)
    .describe('Further tries after a network fault, a 429 or a 5xx.'),
});

export const restCall = defineRule({
  label: 'REST Call',
  category: 'Outside',
  summary:
    'Calls another system and waits for its answer: `as` gets `status`, `headers` and `body`. No rollback undoes the call.',
  reachesOut: true,
  settings: {
    ...callSettings.shape,
    as: variableName.optional().describe('The variable that gets the answer.'),
  },
  onDevice: () => 'stop',
  async run(rule, context) {
    const answer = await makeCall(context, rule, rule, (...given) => context.render(...given));
    if (rule.as) context.variables.set(rule.as, answer);
  },
});

export async function makeCall(
  context: Context,
  site: unknown,
  settings: z.output<typeof callSettings>,
  render: Render,
): Promise<HttpAnswer> {
  const { timeout, retries, allowErrors } = settings;
  const request = {
    ...(await renderRequest(settings, render)),
    retries,
    ...(timeout && { timeout }),
  };
  const answer = (await callOut(context, site, 'http', request)) as HttpAnswer;
  context.run.trace?.note('status', String(answer.status));
  if (!isSuccess(answer) && !allowErrors) {
    const detail = quoteAnswer(answer.status, context.run.secrets.conceal(answer.body));
    throw new Refusal('failed', `${context.place} was turned down by the other system.`, {
      detail,
    });
  }
  return answer;
}
