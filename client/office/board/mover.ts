import type { ActionOffer } from '#shared/engine/offers';
import type { Action } from '#shared/model/app';
import type { Document } from '#shared/model/document';
import { Refusal } from '#shared/model/problem';
import { titleOf } from '../../field/format';
import { announcePrediction, announceStorageFailure, ask } from '../../field/messages';
import { explain } from '../../language/translate.svelte';
import type { Replica } from '../../replica/replica';
import type { Request, Sent } from '../../replica/send';
import { documentPath, type Navigation } from '../../session/navigation';
import { notices } from '../../ui/notices.svelte';

/** A card as it was when the user took it. Whatever changes after that was not seen (G9). */
export interface Taken {
  readonly document: Document;
  readonly title: string;
  readonly offers: readonly ActionOffer[];
}

/** The way from a card to a stored command. */
export class Mover {
  constructor(
    readonly replica: Replica,
    readonly navigation: Navigation,
  ) {}

  /** Undefined, with the reason told, if the card cannot be moved at all. */
  async take(card: Document): Promise<Taken | undefined> {
    const preview = await this.replica.preview({
      type: card.type,
      document: card.id,
      isNew: false,
    });
    if (preview?.document.status === card.status) {
      const { document, offers } = preview;
      return { document, offers, title: titleOf(this.replica, document) };
    }
    const absent = 'This device does not keep it, so use its form.';
    this.refuse(card, preview ? 'Its status has just changed.' : absent);
    return undefined;
  }

  refuse(card: Document, reason: string): void {
    const link = { label: 'Open', href: documentPath(card.type, card.id) };
    notices.tell('warning', `${titleOf(this.replica, card)}: ${reason}`, link);
  }

  async run({ document, title }: Taken, action: Action): Promise<void> {
    const { type, id, version } = document;
    const request = { type, document: id, isNew: false, title, seenVersion: version };
    if (this.replica.draft(id) && !(await agreesToSave(title, action))) return;
    try {
      const sent = await this.#sendAsking(action.label, { ...request, action: action.name });
      if (sent?.problem) this.refuse(document, explain(sent.problem));
      if (sent?.command) announcePrediction(sent, this.navigation, this.replica);
    } catch (error) {
      if (error instanceof Refusal) this.refuse(document, explain(error.problem));
      else announceStorageFailure(error);
    }
  }

  async #sendAsking(label: string, request: Request): Promise<Sent | undefined> {
    const sent = await this.replica.send(request);
    const question = sent.problem?.question;
    if (!question) return sent;
    if (!(await ask(question, label))) return undefined;
    const answers = { ...request.answers, [question.name]: true };
    return this.#sendAsking(label, { ...request, answers });
  }
}

/** A command carries its document's draft, which a card does not show. */
function agreesToSave(title: string, { label }: Action): Promise<boolean> {
  return notices.confirm({
    title: 'Save your changes too?',
    message: `${title} has changes that you have not saved. ${label} saves them as well.`,
    yes: 'Save and move',
  });
}
