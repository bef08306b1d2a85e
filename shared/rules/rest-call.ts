import * as z from 'zod';
import { callOut } from '../engine/effects';
import { isSuccess, MOST_RETRIES, type HttpAnswer } from '../model/http';
import { Refusal } from '../model/problem';
import { renderRequest, requestTemplate } from '../model/request-template';
import { variableName } from '../model/settings';
import { defineRule } from './rule';

const LONGEST_QUOTE = 500;

export const restCall = defineRule({
  label: 'REST Call',
  category: 'Outside',
  summary:
    'Calls another system and waits for its answer: `as` gets `status`, `headers` and `body`. No rollback undoes the call.',
  reachesOut: true,
  settings: {
    ...requestTemplate.shape,
    as: variableName.optional(),
    allowErrors: z.boolean().default(false),
    /** In seconds. */
    timeout: z.number().positive().optional(),
    retries: z.int().min(0).max(MOST_RETRIES).default(0),
  },
  onDevice: () => 'stop',
  async run(rule, context) {
    const { timeout, retries } = rule;
    const rendered = await renderRequest(rule, (source, escape) => context.render(source, escape));
    const request = { ...rendered, retries, ...(timeout && { timeout }) };
    const answer = (await callOut(context, rule, 'http', request)) as HttpAnswer;

    context.run.trace?.note('status', String(answer.status));
    if (!isSuccess(answer) && !rule.allowErrors) throw refusalOf(context.place, answer);
    if (rule.as) context.variables.set(rule.as, answer);
  },
});

function refusalOf(place: string, { status, body }: HttpAnswer): Refusal {
  const text = typeof body === 'string' ? body : JSON.stringify(body);
  const detail = `The answer was ${status} ${text.slice(0, LONGEST_QUOTE).toWellFormed()}`.trim();
  return new Refusal('failed', `${place} was turned down by the other system.`, { detail });
}
