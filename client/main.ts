import './no-eval';
import { mount } from 'svelte';
import App from './App.svelte';
import { session } from './session/session.svelte';
import './ui/base.css';

session.resume();
mount(App, { target: document.body });
