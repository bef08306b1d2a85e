import '../no-eval';
import { mount } from 'svelte';
import { loadPhrasebook } from '../language/translate.svelte';
import '../ui/base.css';
import { guardDoubleTaps } from '../ui/double-tap';
import Visitor from './Visitor.svelte';

// No service worker keeps a visitor's page, so the form shows only once all that it opens is here.
const parts = Promise.all([
  import('../field/evidence/SignatureDialog.svelte'),
  import('../field/evidence/Viewer.svelte'),
]);
loadPhrasebook();
guardDoubleTaps();

// An entry of its own, so that no session, replica or service worker is ever loaded for a visitor.
void parts.finally(() => mount(Visitor, { target: document.body }));
