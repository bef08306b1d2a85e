import { jobIn } from '../engine/job';
import { valuesOf } from '../engine/publishers';
import { expressions, variableName } from '../model/settings';
import { callSettings, makeCall } from './rest-call';
import { defineRule, IN_PIPELINES } from './rule';

const { url, headers, timeout, retries } = callSettings.shape;

export const publishToHttp = defineRule({
  label: 'Publish to HTTP',
  category: 'Publishers',
  summary:
    'Posts `source`, `action`, `key`, `item` and `previous` as JSON, which another Docket can receive. An answer outside 2xx fails the item. For a body of your own, use REST Call.',
  places: IN_PIPELINES,
  reachesOut: true,
  settings: {
    url,
    headers,
    fields: expressions.default({}).describe('What to send as the item. With none, all of it.'),
    timeout,
    retries,
    as: variableName.optional().describe('The variable that gets the answer.'),
  },
  onDevice: () => 'stop',
  async run(rule, context) {
    const job = jobIn(context);
    const { key, action, previous } = job.start;
    const body = JSON.stringify({
      source: job.source,
      action,
      key,
      item: await valuesOf(context, rule.fields, job.item),
      previous: previous ? await valuesOf(context, rule.fields, previous) : null,
    });
    const headers = { 'content-type': 'application/json', ...rule.headers };
    const settings = { ...rule, headers, body, allowErrors: false };
    // The body holds the item's own text, which must not be taken for a template.
    const answer = await makeCall(context, rule, settings, (source, escape) =>
      source === body ? body : context.render(source, escape),
    );
    if (rule.as) context.variables.set(rule.as, answer);
  },
});
