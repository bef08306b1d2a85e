import type { ImportQuestion } from '#shared/model/import';
import { Refusal } from '#shared/model/problem';

/** A file that can be read in two ways. A screen asks the question, and REST names the option. */
export class Ambiguity extends Refusal {
  constructor(readonly question: ImportQuestion) {
    const { name, message, answers } = question;
    const ways = answers.map(({ value }) => `?${name}=${encodeURIComponent(value)}`).join(' or ');
    super('invalid', `${message} Say which is meant, with ${ways}.`, { field: name });
  }
}
