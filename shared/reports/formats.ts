const OFFICE = 'application/vnd.openxmlformats-officedocument';

/** By the ending of the file's name. */
export const FORMATS = {
  pdf: { label: 'PDF', type: 'application/pdf' },
  docx: { label: 'Word', type: `${OFFICE}.wordprocessingml.document` },
  xlsx: { label: 'Excel', type: `${OFFICE}.spreadsheetml.sheet` },
  html: { label: 'Web page', type: 'text/html' },
};

export type Format = keyof typeof FORMATS;

export const FORMAT_NAMES = Object.keys(FORMATS) as [Format, ...Format[]];

/** In code points, so that even at four bytes each the name suits every file system. */
const LONGEST_STEM = 60;

export function fileNameOf(title: string, format: Format): string {
  const safe = title.replace(/[\p{C}\s<>:"/\\|?*·]+/gu, ' ').replace(/^[ .]+/, '');
  const stem = [...safe].slice(0, LONGEST_STEM).join('').trim();
  return `${stem || 'Report'}.${format}`;
}
