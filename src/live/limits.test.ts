import sharp from 'sharp';
import { expect, it } from 'vitest';
import { visit } from '../../tests/support/live-tab.js';
import { assetsIn } from '../screen/assets.js';

it('refuses pages that scripts make too large, and a picture of too many pixels', async () => {
  const built = (script: string): string => `<p>Tea</p><div id=box hidden></div><script>${script}</script>`;
  const small = await sharp({ create: { width: 8, height: 8, channels: 3, background: 'red' } })
    .png()
    .toBuffer();
  // A GIF's header alone says how large it is: here, 20,000 pixels square.
  const huge = Buffer.from('474946383961204e204e800000000000ffffff2c00000000204e204e0002024401003b', 'hex');
  const { load } = await visit({
    '/deep': built(`let at = box; for (let i = 0; i < 600; i++) at = at.appendChild(document.createElement('div'))`),
    '/many': built(`box.attachShadow({ mode: 'open' }).innerHTML = '<br>'.repeat(200001)`),
    '/long': built(`box.append('text'.repeat(8000001))`),
    '/pictures': '<p>Tea</p><img hidden src=/small><img hidden src=/huge>',
    '/small': { body: small, type: 'image/png' },
    '/huge': { body: huge, type: 'image/gif' },
  });
  expect((await load('/deep')).failure).toBe('the page nests more than 512 elements deep');
  expect((await load('/many')).failure).toBe('the page has more than 200000 elements');
  expect((await load('/long')).failure).toBe('the page has more than 32000000 characters');
  expect(assetsIn(JSON.stringify((await load('/pictures')).screen.root))).toHaveLength(1);
});
