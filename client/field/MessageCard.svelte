<!-- @component An email or a text message, as far as the reader may know it. -->
<script lang="ts" module>
  import type { FiledMessage } from '#shared/model/messages';

  /** Only admins get more than the first part. */
  export type ShownMessage = Pick<FiledMessage, 'channel' | 'state' | 'at' | 'sentAt'> &
    Partial<Omit<FiledMessage, 'content'>> &
    FiledMessage['content'];

  export const MESSAGE_LOOKS = {
    waiting: { label: 'Waiting', tone: 'amber' },
    sent: { label: 'Sent', tone: 'green' },
    failed: { label: 'Failed', tone: 'red' },
    cancelled: { label: 'Cancelled', tone: 'grey' },
  } as const;
</script>

<script lang="ts">
  import type { Snippet } from 'svelte';
  import { formatMoment } from '../language/format';
  import { translate } from '../language/translate.svelte';
  import Badge from '../ui/Badge.svelte';
  import Disclosure from '../ui/Disclosure.svelte';
  import Facts from '../ui/Facts.svelte';

  let { message, children }: { message: ShownMessage; children?: Snippet } = $props();
  const { from, to, cc, bcc, replyTo, attachments, subject, body, html } = $derived(message);
  const kind = $derived(message.channel === 'sms' ? 'Text message' : 'Email');
  const look = $derived(MESSAGE_LOOKS[message.state]);
  const facts = $derived(
    /* text keys */ {
      From: from,
      Cc: cc,
      Bcc: bcc,
      'Reply to': replyTo,
      Attached: attachments?.join(', '),
    },
  );

  /** Only the words of an HTML message are shown, so that it can load and run nothing. */
  function wordsOf(markup: string): string {
    const page = new DOMParser().parseFromString(markup, 'text/html');
    for (const unread of page.querySelectorAll('style, script')) unread.remove();
    for (const block of page.querySelectorAll('br, p, div, li, tr, h1, h2, h3')) block.after('\n');
    for (const cell of page.querySelectorAll('td, th')) cell.after(' ');
    return page.body.textContent.trim();
  }
</script>

<article class="card padded">
  <div class="cluster spread">
    <h2>{subject ? `${kind} · ${subject}` : kind}</h2>
    <Badge tone={look.tone}>{look.label}</Badge>
  </div>
  <p class="small soft">{to ? `To ${to} · ` : ''}{formatMoment(message.sentAt ?? message.at)}</p>
  {#if message.reason}<p class="reason" data-tone={look.tone}>{translate(message.reason)}</p>{/if}
  {#if message.id}
    <Disclosure label="Read it">
      <Facts {facts} />
      <p class="text">{body || wordsOf(html ?? '')}</p>
    </Disclosure>
  {/if}
  {@render children?.()}
</article>

<style>
  .reason {
    margin-top: var(--space-2);
    color: var(--tone);
    font-weight: 600;
  }
  .text {
    margin-block: var(--space-2);
    padding: var(--space-3);
    border-radius: var(--radius);
    background: var(--paper);
    white-space: pre-wrap;
  }
</style>
