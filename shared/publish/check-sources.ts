import type { Connector } from '../model/connectors';
import { CRAWL_EVENTS, type CrawlEvent } from '../model/job';
import type { SourceDefinition } from '../model/source';
import { checkRequest } from './check-request';
import { checkRules, type Tree } from './check-rules';
import { checkSchedule } from './check-schedule';
import type { Checker, Surroundings } from './checker';

/** What the templates of a connector can read. */
export const AROUND_CONNECTOR: Surroundings = { roots: new Set(['V', 'SECRET', 'CLOCK']) };

export function treeOfEvent(event: CrawlEvent): Tree {
  return { place: event === 'onIdentity' ? 'identity' : 'pipeline', event };
}

export function checkSources(checker: Checker): void {
  const { pipelines, sources } = checker.app.definition;
  checker.each('pipelines', pipelines, ({ on }, inner) => {
    for (const event of CRAWL_EVENTS) {
      checkRules(on[event], treeOfEvent(event), inner.at('on', event));
    }
  });
  checker.each('sources', sources, checkSource);
}

function checkSource({ pipelines, schedule, connector }: SourceDefinition, checker: Checker): void {
  checker.at('pipelines').knowsAll('pipeline', pipelines, checker.app.pipelines.keys());
  const repeated = pipelines.find((name, index) => pipelines.indexOf(name) < index);
  if (repeated) checker.at('pipelines').report(`The pipeline "${repeated}" is listed twice`);
  checkSchedule(schedule, checker.at('schedule'));
  checkConnector(connector, checker.at('connector'));
}

function checkConnector(connector: Connector, checker: Checker): void {
  if (connector.kind === 'http') {
    const { paging, next } = connector;
    checkRequest(connector, AROUND_CONNECTOR, checker);
    const needsNext = paging === 'next' || paging === 'cursor';
    if (needsNext && !next) {
      checker.at('next').report('Say where an answer points to the next page');
    }
    if (next && !needsNext) checker.at('paging').report('With `next`, choose "next" or "cursor"');
  }
  if (connector.kind === 'sql') {
    const names = checker.app.definition.connections.map(({ name }) => name);
    checker.at('connection').knows('connection', connector.connection, names);
  }
  if (connector.kind === 'docket' && connector.url) {
    checker.at('url').template(connector.url, AROUND_CONNECTOR);
    if (!connector.secret) checker.at('secret').report('Another server needs a token');
  } else if (connector.kind === 'docket') {
    const type = checker.app.types.get(connector.type);
    checker.at('type').knows('type', connector.type, checker.app.types.keys());
    if (type) checker.at('filter').filter(connector.filter, type, { roots: new Set(['CLOCK']) });
  }
}
