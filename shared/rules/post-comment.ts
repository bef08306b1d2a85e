import { addComment } from '../engine/comments';
import { template } from '../model/settings';
import { defineRule, WITH_DOCUMENT } from './rule';

export const postComment = defineRule({
  label: 'Post Comment',
  category: 'Messages',
  summary: "Adds to the document's comments, which everyone who sees the document can read.",
  places: WITH_DOCUMENT,
  settings: { message: template.describe('The text of the comment.') },
  async run({ message }, context) {
    await addComment(context, context.document.id, await context.render(message));
  },
});
