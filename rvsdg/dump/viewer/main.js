// Starts the viewer.

import {bindButtons, bindKeys, bindPicture} from 'controls.js';
import {readIndex, unpack} from 'model/data.js';
import {bindNotice} from 'panels/notice.js';
import {bindPanes} from 'panels/panes.js';
import {fromFragment} from 'state.js';
import {Viewer} from 'viewer.js';

bindNotice();
bindPanes();
const viewer = new Viewer(readIndex(), await unpack('remarks'));
[bindKeys, bindButtons, bindPicture].forEach(bind => bind(viewer));
addEventListener('hashchange', () => viewer.restore(fromFragment(location.hash)));
viewer.restore(fromFragment(location.hash));

// For the browser's console, and for the tests.
Object.assign(window, {viewer});
