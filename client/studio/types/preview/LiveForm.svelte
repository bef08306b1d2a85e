<!-- @component The field app's own form over the draft. It can be typed in, and saves nothing. -->
<script lang="ts">
  import EyeOff from '@lucide/svelte/icons/eye-off';
  import type { Snippet } from 'svelte';
  import type { Preview } from '#shared/engine/preview';
  import type { DocumentType } from '#shared/model/app';
  import DocumentForm from '../../../field/document/DocumentForm.svelte';
  import { Editor } from '../../../field/document/editor.svelte';
  import { explain } from '../../../language/translate.svelte';
  import { provideFormSource } from '../../../session/form-source';
  import { useReplica } from '../../../session/live-replica.svelte';
  import Banner from '../../../ui/Banner.svelte';
  import Empty from '../../../ui/Empty.svelte';
  import { StandIn, type Scene } from './stand-in';

  interface Props {
    type: DocumentType;
    scene: Scene;
    /** Stands above the form. */
    heading?: Snippet<[Preview]>;
  }

  let { type, scene, heading }: Props = $props();
  const { live } = new StandIn(useReplica().untracked, () => scene);
  provideFormSource(live);
  const editor = new Editor(live, () => ({
    type: type.name,
    document: scene.document?.id ?? 'preview',
    isNew: !scene.document,
  }));

  /** Set while a field that is not finished has broken the form. */
  let retry: (() => void) | undefined;

  /** A link to another document would lead out of the studio, or to a sample that is nowhere. */
  function stayHere(event: MouseEvent): void {
    if (!(event.target as Element).closest('a')) return;
    event.preventDefault();
    event.stopPropagation();
  }

  $effect(() => {
    void scene;
    retry?.();
    retry = undefined;
  });

  $effect(() => {
    if (editor.preview) editor.refusal = undefined;
  });
</script>

{#if editor.refusal}
  <Banner tone="amber">The form cannot be worked out yet. {explain(editor.refusal)}</Banner>
{/if}
{#if editor.preview}
  {@render heading?.(editor.preview)}
  <div class="stack" role="presentation" onclickcapture={stayHere}>
    <svelte:boundary onerror={(_error, reset) => (retry = reset)}>
      <DocumentForm {type} {editor} />
      {#snippet failed()}
        <Banner tone="amber">The form shows again once its fields have no problems.</Banner>
      {/snippet}
    </svelte:boundary>
  </div>
{:else if editor.preview === null && !editor.refusal}
  <Empty
    icon={EyeOff}
    title="Hidden"
    text="{scene.user.displayName} does not see this document at all."
  />
{/if}
