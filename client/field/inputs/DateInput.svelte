<script lang="ts">
  import { UNFINISHED } from '#shared/fields/date';
  import type { FieldOf, InputProps } from './input';
  import { toWallClock } from './typed';

  let { field, value, control, onchange }: InputProps<FieldOf<'date' | 'datetime'>> = $props();
  let input: HTMLInputElement;
  const hasTime = $derived(field.type === 'datetime');
  const text = $derived(value === UNFINISHED ? '' : String(value ?? ''));

  function change(typed: string): void {
    if (typed) onchange(hasTime ? new Date(typed).toJSON() : typed);
    else noteBlank();
  }

  /** A browser gives 31 February, or half a date, as an empty text, and may send no event for it. */
  function noteBlank(): void {
    const blank = input.validity.badInput ? UNFINISHED : null;
    if (input.value === '' && blank !== value) onchange(blank);
  }
</script>

<input
  {...control}
  type={hasTime ? 'datetime-local' : 'date'}
  max={hasTime ? '9999-12-31T23:59' : '9999-12-31'}
  bind:this={input}
  bind:value={() => (hasTime ? toWallClock(text) : text), change}
  onblur={noteBlank}
/>
