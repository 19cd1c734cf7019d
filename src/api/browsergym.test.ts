import sharp from 'sharp';
import { expect, it, onTestFinished } from 'vitest';
import { says, startScriptedEndpoint, type ScriptedRequest } from '../../tests/support/scripted-endpoint.js';
import { openBrowserGymAgent, type BrowserGymAgent } from './browsergym.js';

const blank = sharp({ create: { width: 640, height: 400, channels: 3, background: 'white' } });
const document = {
  nodes: { parentIndex: [-1], backendNodeId: [1], attributes: [[]], contentDocumentIndex: { index: [], value: [] } },
  layout: { nodeIndex: [0], bounds: [[0, 0, 640, 400]] },
  ...{ textBoxes: { layoutIndex: [], bounds: [] }, scrollOffsetX: 0, scrollOffsetY: 0 },
};
const root = { nodeId: '1', ignored: false, role: { value: 'RootWebArea' }, name: { value: 'Blank' } };
const first = {
  ...{ goal: 'Look around', url: 'about:blank', open_pages_titles: [''], active_page_index: 0, last_action: '' },
  screenshot: (await blank.png().toBuffer()).toString('base64'),
  axtree_object: { nodes: [root] },
  dom_object: { documents: [document], strings: [] },
};

async function saying(replies: string[], dialect?: string): Promise<[BrowserGymAgent, readonly ScriptedRequest[]]> {
  const { baseUrl, requests, stop } = await startScriptedEndpoint((_, index) => says(replies[index]));
  const agent = openBrowserGymAgent({ model: 'student', baseUrl, dialect });
  onTestFinished(() => agent.close().then(stop));
  return [agent, requests];
}

it('keeps a history through mistakes, ends after a stop, and begins afresh', async () => {
  const [agent, requests] = await saying([
    'Action: scroll [down]\nStep Summary: Looked lower.',
    '?',
    'stop [4]',
    'go_back',
  ]);
  const later = { ...first, last_action: 'noop(0)' };
  const actions = [];
  for (const report of [first, later, later, later, first]) actions.push((await agent.act(report)).action);
  expect(actions).toEqual(['scroll_at(320, 200, 0, 400)', 'noop(0)', "send_msg_to_user('4')", null, 'go_back()']);
  expect(requests[2]!.prompt).toMatch(
    /'Blank' focused: True\n\nGoal: Look around\n.*\n\['Looked lower.', 'Gave no valid action.'\]$/,
  );
  expect(requests[3]!.prompt).toBe(requests[0]!.prompt);
});

it('shows screenshots to a dialect that names places', async () => {
  const [agent, requests] = await saying(["Action: click(start_box='(500,250)')"], 'ui-tars-1.0');
  expect((await agent.act(first)).action).toBe('mouse_click(320, 100)');
  expect(JSON.stringify(requests[0]!.body)).toContain('data:image/png');
});

it('refuses an observation without its trees', async () => {
  const [agent] = await saying([]);
  await expect(agent.act({ ...first, dom_object: undefined })).rejects.toThrow(/dom_object/);
});
