// The parts of a workbook that are the same whatever its rows.

const SCHEMAS = 'http://schemas.openxmlformats.org';
const RELATIONS = `${SCHEMAS}/officeDocument/2006/relationships`;
const MEDIA = 'application/vnd.openxmlformats';
const MAIN = `xmlns="${SCHEMAS}/spreadsheetml/2006/main"`;
const DECLARATION = '<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\n';

export const XLSX_TYPE = `${MEDIA}-officedocument.spreadsheetml.sheet`;
export const SHEET_PART = 'xl/worksheets/sheet1.xml';

/** A number's style is `number` plus its scale. */
export const STYLES = { general: 0, heading: 1, text: 2, date: 3, datetime: 4, number: 5 };

const FIRST_OWN_FORMAT = 164;
const PATTERNS = [
  'yyyy\\-mm\\-dd',
  'yyyy\\-mm\\-dd\\ hh:mm',
  ...Array.from({ length: 21 }, (_, scale) => (0).toFixed(scale)),
];

const ENTITIES: Record<string, string> = { '&': '&amp;', '<': '&lt;', '>': '&gt;', '"': '&quot;' };

/** What XML cannot hold becomes `_x000D_`, and so does the underscore of what looks like that. */
export function escaped(text: string): string {
  return text
    .replace(/_(?=x[\da-f]{4})|(?![\t\n])[\p{Cc}\ufffe\uffff]/giu, (character) => {
      return `_x${character.charCodeAt(0).toString(16).toUpperCase().padStart(4, '0')}_`;
    })
    .replace(/[&<>"]/g, (character) => ENTITIES[character] ?? character);
}

function relationships(targets: Record<string, string>): string {
  const list = Object.entries(targets).map(
    ([kind, to], index) =>
      `<Relationship Id="rId${index + 1}" Type="${RELATIONS}/${kind}" Target="${to}"/>`,
  );
  return `<Relationships xmlns="${SCHEMAS}/package/2006/relationships">${list.join('')}</Relationships>`;
}

function contentTypes(): string {
  const parts = {
    'xl/workbook.xml': 'sheet.main',
    'xl/styles.xml': 'styles',
    [SHEET_PART]: 'worksheet',
  };
  const overrides = Object.entries(parts).map(
    ([part, kind]) =>
      `<Override PartName="/${part}" ContentType="${MEDIA}-officedocument.spreadsheetml.${kind}+xml"/>`,
  );
  return `<Types xmlns="${SCHEMAS}/package/2006/content-types">
    <Default Extension="rels" ContentType="${MEDIA}-package.relationships+xml"/>
    <Default Extension="xml" ContentType="application/xml"/>${overrides.join('')}</Types>`;
}

function styles(): string {
  const style = (format: number, font = 0): string =>
    `<xf numFmtId="${format}" fontId="${font}" fillId="0" borderId="0" xfId="0" applyNumberFormat="1" applyFont="1"/>`;
  const formats = PATTERNS.map(
    (pattern, index) => `<numFmt numFmtId="${FIRST_OWN_FORMAT + index}" formatCode="${pattern}"/>`,
  );
  const own = PATTERNS.map((_pattern, index) => style(FIRST_OWN_FORMAT + index));
  const font = '<sz val="11"/><name val="Calibri"/>';
  return `<styleSheet ${MAIN}><numFmts>${formats.join('')}</numFmts>
    <fonts><font>${font}</font><font><b/>${font}</font></fonts>
    <fills><fill><patternFill patternType="none"/></fill><fill><patternFill patternType="gray125"/></fill></fills>
    <borders><border><left/><right/><top/><bottom/><diagonal/></border></borders>
    <cellStyleXfs><xf numFmtId="0" fontId="0" fillId="0" borderId="0"/></cellStyleXfs>
    <cellXfs>${[style(0), style(49, 1), style(49), ...own].join('')}</cellXfs></styleSheet>`;
}

export function fixedParts(sheetName: string): [part: string, xml: string][] {
  const allowed = sheetName.replace(/[[\]:*?/\\'\p{Cc}]/gu, ' ').slice(0, 31);
  const name = escaped(allowed.toWellFormed().trim() || 'Sheet');
  const parts = {
    '[Content_Types].xml': contentTypes(),
    '_rels/.rels': relationships({ officeDocument: 'xl/workbook.xml' }),
    'xl/workbook.xml': `<workbook ${MAIN} xmlns:r="${RELATIONS}"><sheets><sheet name="${name}" sheetId="1" r:id="rId1"/></sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': relationships({
      worksheet: 'worksheets/sheet1.xml',
      styles: 'styles.xml',
    }),
    'xl/styles.xml': styles(),
  };
  return Object.entries(parts).map(([part, xml]) => [part, DECLARATION + xml]);
}

/** The headings stay in sight, and each column is wide enough for its own and for a time. */
export function sheetStart(headings: readonly string[]): string {
  const columns = headings.map(({ length }, index) => {
    const width = Math.min(Math.max(length + 3, 18), 50);
    return `<col min="${index + 1}" max="${index + 1}" width="${width}" customWidth="1"/>`;
  });
  return `${DECLARATION}<worksheet ${MAIN}><sheetViews><sheetView workbookViewId="0">
    <pane ySplit="1" topLeftCell="A2" activePane="bottomLeft" state="frozen"/>
    </sheetView></sheetViews><cols>${columns.join('')}</cols><sheetData>`;
}

export const SHEET_END = '</sheetData></worksheet>';
