import type { Json } from '#shared/model/document';

/**
 * A parameter as someone typed it. True, false, lists and quoted text are taken as such. A number
 * is one only if it reads back as typed, so that no digit of `1.50` or a long code is lost.
 */
export function typedValue(text: string): Json {
  if (/^(true|false)$/i.test(text)) return text.toLowerCase() === 'true';
  try {
    const value: Json = JSON.parse(text);
    return typeof value === 'number' && String(value) !== text ? text : value;
  } catch {
    return text || null;
  }
}
