<script lang="ts">
  import SignInForm from '../session/SignInForm.svelte';
  import Button from '../ui/Button.svelte';
  import Dialog from '../ui/Dialog.svelte';

  let { onclose }: { onclose: () => void } = $props();
</script>

<Dialog title="Your sign-in has expired" {onclose}>
  <p>Nothing is lost. You can keep working, and it is all sent once you sign in.</p>
  <SignInForm />
  <Button onclick={onclose}>Keep working</Button>
</Dialog>
