import { foldCase } from '../expressions/text';
import type { Field } from '../fields/field';
import type { DocumentType } from '../model/app';
import { searchFor } from './conditions';
import { and, equals, NONE, not, oneOf, or, type Filter, type Operand } from './filter';

/** The documents in whose own values each word is found. Lines and references are not searched. */
export function searchOf(type: DocumentType, search = ''): Filter {
  const fields = [...type.fields.values()];
  const words = search.match(/\S+/g) ?? [];
  return and(...words.map((word) => or(...fields.map((field) => holding(field, word)))));
}

function holding(field: Field, word: string): Filter {
  const operand = { field: field.name, kind: field.kind };
  switch (field.type) {
    case 'text':
    case 'longText':
    case 'barcode':
      return searchFor(operand, 'contains', word);
    case 'choice': {
      const hasWord = (text: string): boolean => foldCase(text).includes(foldCase(word));
      const options = field.options.filter(({ name, label = name }) => hasWord(label));
      const names = options.map(({ name }) => name);
      return oneOf(operand, names);
    }
    case 'integer':
      return numbered(operand, word);
    case 'sequence': {
      const [prefix, typed] = [foldCase(field.prefix ?? ''), foldCase(word)];
      // The letters of `WO 12` are a word of their own, which every number has.
      if (/\D/.test(typed) && prefix.includes(typed)) return not(equals(operand, null));
      const rest = typed.startsWith(prefix) ? typed.slice(prefix.length) : '';
      return or(numbered(operand, rest), numbered(operand, typed));
    }
    default:
      return NONE;
  }
}

function numbered(operand: Operand, digits: string): Filter {
  return /^-?\d{1,15}$/.test(digits) ? equals(operand, Number(digits)) : NONE;
}
