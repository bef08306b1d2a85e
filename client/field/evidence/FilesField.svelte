<!-- @component A photo, file or signature field: what it holds, and the ways to add to it. -->
<script lang="ts">
  import Camera from '@lucide/svelte/icons/camera';
  import Images from '@lucide/svelte/icons/images';
  import Paperclip from '@lucide/svelte/icons/paperclip';
  import Signature from '@lucide/svelte/icons/signature';
  import { untrack } from 'svelte';
  import { MediaQuery } from 'svelte/reactivity';
  import { filesOf } from '#shared/files/file';
  import { plural } from '../../language/language';
  import { translate } from '../../language/translate.svelte';
  import Banner from '../../ui/Banner.svelte';
  import Button from '../../ui/Button.svelte';
  import type { Editor } from '../document/editor.svelte';
  import type { InputProps } from '../inputs/input';
  import FileButton from './FileButton.svelte';
  import FileTiles from './FileTiles.svelte';
  import { Intake } from './intake.svelte';

  interface Props extends Omit<InputProps, 'onchange'> {
    editor: Editor;
    line?: string;
  }

  let { editor, field, line, value, control }: Props = $props();
  const isHandheld = new MediaQuery('any-pointer: coarse');
  // The field and the line of one control never change, and what is being added must outlast both.
  const intake = untrack(() => new Intake(editor, field, line));
  const files = $derived(filesOf(value));
  const isEditable = $derived(editor.isEditable(field));
  const isFull = $derived(files.length >= Number(field.max));
  const isSignature = $derived(field.type === 'signature');
  const { 'aria-required': isRequired, ...described } = $derived(control);
  let isSigning = $state(false);

  function add(picked: File[]): void {
    void intake.add(picked.map((file) => ({ file })));
  }
</script>

<div class={['stack', { signatures: isSignature }]}>
  {#if files.length > 0}
    <FileTiles {files} intake={isEditable ? intake : undefined} />
  {:else if !isEditable}
    <p class="soft">–</p>
  {/if}
  {#each intake.failures as failure (failure)}
    <!-- Storing takes a moment, in which the user may have scrolled on. -->
    <div {@attach (element) => element.scrollIntoView({ block: 'nearest' })}>
      <Banner tone="red">
        {failure.file.name} was not added. {translate(failure.reason)}
        {#snippet actions()}
          {#if failure.mayPass}<Button onclick={() => intake.retry(failure)}>Try again</Button>{/if}
          <Button onclick={() => intake.forget(failure)}>Leave out</Button>
        {/snippet}
      </Banner>
    </div>
  {/each}
  {#if isEditable && !isFull}
    <div class="cluster">
      {#if isSignature}
        <Button {...described} icon={Signature} onclick={() => (isSigning = true)}>
          {files.length > 0 ? 'Add a signature' : 'Sign'}
        </Button>
      {:else if field.type === 'photo'}
        {#if isHandheld.current}
          <FileButton
            icon={Camera}
            label="Take photo"
            accept="image/*"
            capture="environment"
            onpick={add}
          />
        {/if}
        <FileButton
          {...described}
          required={isRequired}
          icon={Images}
          label="Choose"
          accept="image/*"
          multiple
          onpick={add}
        />
      {:else}
        <FileButton
          {...described}
          required={isRequired}
          icon={Paperclip}
          label="Attach"
          multiple
          onpick={add}
        />
      {/if}
      {#if intake.waiting > 0}
        <p class="small soft" role="status">
          {#if field.type === 'photo'}{plural(
              intake.waiting,
              'Storing # photo…',
              'Storing # photos…',
            )}{:else}{plural(intake.waiting, 'Storing # file…', 'Storing # files…')}{/if}
        </p>
      {/if}
    </div>
  {/if}
</div>

{#if isSigning}
  {#await import('./SignatureDialog.svelte') then { default: SignatureDialog }}
    <SignatureDialog
      title={field.label}
      onsign={(file) => add([file])}
      onclose={() => (isSigning = false)}
    />
  {/await}
{/if}

<style>
  .stack,
  .cluster {
    gap: var(--space-2);
  }
  .signatures {
    --tile-width: 14rem;
    --tile-fit: contain;
  }
</style>
