<!-- @component The logo, colour, language and fonts that all of the app's reports share. -->
<script lang="ts">
  import ImageUp from '@lucide/svelte/icons/image-up';
  import Trash from '@lucide/svelte/icons/trash-2';
  import Type from '@lucide/svelte/icons/type';
  import { ROOT } from '#shared/draft/cells';
  import { objectsAt, textAt } from '#shared/draft/read';
  import { idOf } from '#shared/draft/tree';
  import type { FileValue } from '#shared/files/file';
  import { styleOf } from '#shared/reports/catalogue';
  import FileButton from '../../field/evidence/FileButton.svelte';
  import { session } from '../../session/session.svelte';
  import { attempt } from '../../ui/attempt';
  import Button from '../../ui/Button.svelte';
  import Group from '../controls/Group.svelte';
  import Pane from '../controls/Pane.svelte';
  import Setting from '../controls/Setting.svelte';
  import TextSetting from '../controls/TextSetting.svelte';
  import { useStudio } from '../studio.svelte';

  const LOGO = ['reportStyle', 'logo'];
  const COLOR = ['reportStyle', 'color'];
  const FONTS = ['reportStyle', 'fonts'];

  let { onclose }: { onclose: () => void } = $props();
  const studio = useStudio();
  const { draft } = studio;
  const logo = $derived(textAt(studio.file, [...LOGO, 'name']));

  function upload(kind: 'logo' | 'font', [body]: File[]): Promise<void> {
    const path = `/reports/assets/${kind}?${new URLSearchParams({ name: body?.name ?? '' })}`;
    return attempt(async () => {
      const file = await session.request<FileValue>(path, { method: 'POST', body });
      if (kind === 'logo') draft.set(ROOT, LOGO, file);
      else draft.insert({ parent: ROOT, list: FONTS }, file);
    });
  }
</script>

{#snippet held(name: string, remove: () => void)}
  <div class="held">
    <span class="truncate">{name}</span>
    <Button variant="quiet" icon={Trash} aria-label="Remove {name}" onclick={remove} />
  </div>
{/snippet}

<Pane title="Style of all reports" {onclose}>
  <Group label="Logo" help="A PNG or JPEG image.">
    {#if logo}{@render held(logo, () => draft.set(ROOT, LOGO, undefined))}{/if}
    <div>
      <FileButton
        icon={ImageUp}
        label="Choose logo"
        accept="image/png,image/jpeg"
        onpick={(files) => upload('logo', files)}
      />
    </div>
  </Group>
  <Setting node={ROOT} key={COLOR} label="Colour" help="A dark one: tables print white on it.">
    {#snippet children(control)}
      <input
        {...control}
        type="color"
        value={styleOf(studio.review.app).color}
        onchange={(event) => draft.set(ROOT, COLOR, event.currentTarget.value)}
      />
    {/snippet}
  </Setting>
  <TextSetting
    node={ROOT}
    key={['reportStyle', 'locale']}
    label="Language"
    help="A language tag, such as en-GB or pl. American English, if empty."
  />
  <Group
    label="Fonts"
    help="Latin, Greek and Cyrillic are built in. For PDFs in other scripts, add a .ttf or .otf file."
  >
    {#each objectsAt(studio.file, FONTS) as font (idOf(font))}
      {@render held(textAt(font, 'name'), () => draft.remove(idOf(font)))}
    {/each}
    <div>
      <FileButton
        icon={Type}
        label="Add font"
        accept=".ttf,.otf"
        onpick={(files) => upload('font', files)}
      />
    </div>
  </Group>
</Pane>

<style>
  .held {
    display: grid;
    grid-template-columns: minmax(0, 1fr) auto;
    align-items: center;
    padding-left: var(--space-3);
    border-radius: var(--radius);
    background: var(--sunken);
  }
  input {
    width: 5rem;
    height: var(--touch);
    padding: var(--space-1);
  }
</style>
