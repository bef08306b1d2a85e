import { strToU8, zipSync } from 'fflate';
import { fixedParts, SHEET_END, SHEET_PART, sheetStart } from '../../export/xlsx-parts';
import type { Client } from '../../testing/client';

export const shop = {
  format: 1,
  timezone: 'America/New_York',
  userGroups: ['staff'],
  types: [
    {
      name: 'order',
      pluralLabel: 'Orders',
      create: ['staff'],
      fields: [
        { name: 'code', type: 'text', unique: true },
        { name: 'due', type: 'date' },
        { name: 'seenAt', type: 'datetime' },
        { name: 'margin', type: 'decimal' },
        { name: 'scan', type: 'file' },
        {
          name: 'items',
          type: 'lines',
          fields: [
            { name: 'part', type: 'text' },
            { name: 'price', type: 'decimal' },
            { name: 'note', type: 'text' },
          ],
        },
      ],
      statuses: [{ name: 'open' }, { name: 'closed' }],
      accessGroups: [
        { name: 'owner', members: ['creator'], grants: [{ edit: '*', delete: true }] },
        {
          name: 'staff',
          members: ['group:staff'],
          grants: [{ statuses: ['closed'], view: '*', except: ['margin', 'items.price'] }],
        },
      ],
      actions: [
        bulk('close', [{ rule: 'exportDocuments', format: 'csv' }], { to: 'closed' }),
        bulk('archive', [{ rule: 'exportDocuments', format: 'csv' }, { rule: 'deleteDocument' }]),
        bulk('load', [{ rule: 'importDocuments' }]),
        bulk('unpack', [{ rule: 'importDocuments', field: 'scan' }]),
      ],
    },
  ],
};

function bulk(name: string, rules: object[], more = {}) {
  return { name, kind: 'bulk', from: { open: ['staff'] }, rules, ...more };
}

/** A cell is a text, or its XML from the attributes on. Styles: 1 date, 2 with time, 3 `00000`. */
export function workbook(rows: (string | [string])[][], { is1904 = false, end = '' } = {}) {
  const cellXml = (cell: string | [string]) =>
    typeof cell === 'string' ? `<c t="inlineStr"><is><t>${cell}</t></is></c>` : `<c ${cell[0]}</c>`;
  const data = rows.map((row) => `<row>${row.map(cellXml).join('')}</row>`).join('');
  const formats = [0, 14, 22, 164].map((id) => `<xf numFmtId="${id}"/>`).join('');
  const parts: Record<string, string> = {
    ...Object.fromEntries(fixedParts('Orders')),
    'xl/styles.xml': `<styleSheet><numFmts><numFmt numFmtId="164" formatCode="00000"/></numFmts><cellXfs>${formats}</cellXfs></styleSheet>`,
    [SHEET_PART]: sheetStart(['a']) + data + SHEET_END.replace('</work', `${end}</work`),
  };
  const system = `<workbookPr date1904="${Number(is1904)}"/><sheets>`;
  const files = Object.entries(parts).map(([name, xml]) => [
    name,
    strToU8(xml.replace('<sheets>', system)),
  ]);
  return zipSync(Object.fromEntries(files));
}

export function number(value: number | string, style = 0): [string] {
  return [`s="${style}"><v>${value}</v>`];
}

export async function fileFrom({ url, token }: Client, path: string) {
  const response = await fetch(`${url}/api${path}`, {
    headers: { authorization: `Bearer ${token}` },
  });
  if (!response.ok) throw new Error(`${path} gave ${response.status}`);
  return Buffer.from(await response.arrayBuffer());
}
