import '../no-eval';
import { mount } from 'svelte';
import { loadPhrasebook } from '../language/translate.svelte';
import '../ui/base.css';
import Visitor from './Visitor.svelte';

// An entry of its own, so that no session, replica or service worker is ever loaded for a visitor.
mount(Visitor, { target: document.body });
loadPhrasebook();

// No service worker keeps a visitor's page, so what its form opens comes while there is a connection.
void import('../field/evidence/SignatureDialog.svelte');
void import('../field/evidence/Viewer.svelte');
