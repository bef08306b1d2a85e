import './no-eval';
import { mount } from 'svelte';
import App from './App.svelte';
import { session } from './session/session.svelte';
import './ui/base.css';
import { guardDoubleTaps } from './ui/double-tap';

guardDoubleTaps();
session.resume();
mount(App, { target: document.body });
