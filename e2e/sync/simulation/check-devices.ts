import { isDeepStrictEqual } from 'node:util';
import * as decoding from 'lib0/decoding';
import * as Y from 'yjs';
import { MEMO_LIMIT } from './app';
import { marksIn, without } from './marks';

/** Holds at any moment. Devices are read first, since work only leaves them for the server. */
export async function checkNothingLost(run) {
  const { devices, server } = run.world;
  const places = [];
  for (const device of devices) {
    const { drafts, outbox } = await device.stored();
    places.push(...[...drafts, ...outbox.map(({ command }) => command)].map((it) => it.fields));
  }
  places.push(server.inbox().map(({ command }) => command.fields));
  places.push(server.rows('SELECT entry FROM history'));
  const lost = without([...run.diary.saved], marksIn(places));
  run.demand('G1', lost.length === 0, `${lost} was shown as saved, and is nowhere`);
}

/** Holds at any moment: a count includes a command as confirmed or as predicted, never as both. */
export function checkPredictedOnce(run, { replica }) {
  const waiting = replica.outbox.filter(({ action }) => action === 'tally');
  for (const id of new Set(waiting.map(({ document }) => document))) {
    const shown = replica.document(id);
    if (!shown) continue;
    const confirmed = run.log.version(id, shown.version)?.fields.count ?? 0;
    const counted = run.log.talliesOf(id).slice(0, confirmed);
    const more = waiting.filter((it) => it.document === id && !counted.includes(it.id)).length;
    run.demand('G2', shown.fields.count <= confirmed + more, `a tally of ${id} is shown twice`);
  }
}

/** Holds once a device is connected and idle. */
export async function checkCaughtUp(run, device) {
  const { server } = run.world;
  const { username } = device;
  const demand = (holds, message) => run.demand('G7', holds, `a device of ${username} ${message}`);
  const oracle = run.log.oracles().at(-1);
  const due = server.documents().flatMap((document) => oracle.held(username, document) ?? []);
  const stored = await device.stored();
  const held = plain(stored.pages.flatMap(({ json }) => JSON.parse(json)));

  const isMemo = ({ type }) => type === 'memo';
  const expected = due.filter((it) => !isMemo(it) || held.some(({ id }) => id === it.id));
  const [memos, dueMemos] = [held, due].map((list) => list.filter(isMemo).length);
  demand(isDeepStrictEqual(held, expected), `holds ${differences(held, expected)}`);
  demand(memos === Math.min(dueMemos, MEMO_LIMIT), `holds ${memos} of ${dueMemos} memos`);

  const entries = server.inbox().filter(({ user }) => user === username);
  const drafted = stored.drafts.map(({ document }) => document);
  const isKept = ({ id }) => !drafted.includes(id) || held.some((it) => it.id === id);
  for (const { replica } of device.tabs) {
    const shown = plain(['job', 'site', 'memo'].flatMap((type) => replica.documents(type)));
    demand(replica.connection === 'online', `is ${replica.connection}`);
    demand(replica.outbox.length === 0, 'has commands without a verdict');
    demand(isDeepStrictEqual(shown.filter(isKept), held), 'shows other documents than it holds');
    demand(isDeepStrictEqual(replica.inbox, entries), 'has another inbox than the server');
    demand(memos === dueMemos || !replica.holdsAll('memo'), 'believes that it has every memo');
  }
  checkStates(run, username, stored);
}

function checkStates(run, username, { pages, states, ...rest }) {
  run.demand('G7', pages.length === states.length, 'pages and states do not pair up');
  for (const { key, json } of pages) {
    const decoder = decoding.createDecoder(states.find((it) => it.key === key).bytes);
    for (const { id, fields } of JSON.parse(json)) {
      const state = decoding.readVarUint8Array(decoder);
      const doc = new Y.Doc();
      Y.applyUpdate(doc, state);
      const isSame = isDeepStrictEqual(filled(doc.getMap('f').toJSON()), filled(fields));
      run.demand('G7', isSame, `the Yjs state of ${id} differs from its JSON`);
      const kept = without(marksIn(state), marksIn(fields));
      run.demand('G6', kept.length === 0, `a device of ${username} keeps ${kept}`);
    }
  }
  const leaked = without(marksIn(rest), run.log.knowableBy(username));
  run.demand('G6', leaked.length === 0, `a device of ${username} stores ${leaked}`);
}

function plain(documents) {
  return documents.map(({ members, ...rest }) => rest).sort((a, b) => (a.id < b.id ? -1 : 1));
}

function filled(values) {
  return JSON.parse(JSON.stringify(values, (_key, value) => value ?? undefined));
}

function differences(held, expected) {
  const beyond = (a, b) => a.filter((it) => !b.some((other) => isDeepStrictEqual(it, other)));
  return [beyond(held, expected), beyond(expected, held)]
    .map((list) => JSON.stringify(list))
    .join(' instead of ');
}
