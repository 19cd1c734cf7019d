import { XMLParser } from 'fast-xml-parser';
import { messageOf } from '../../base/errors.js';
import type { ViewFlag } from '../../screen/android/view.js';
import { damaged, readBytes, readText } from '../importer/files.js';
import type { View } from '../lift/capture.js';
import type { Frame } from '../trace/trace.js';
import { boxBetween, flagsOf, viewTree } from '../trace/views.js';

/** An element as the parser gives it when it keeps order: its attributes, and its children under its own name. */
interface XmlNode {
  readonly ':@'?: Readonly<Record<string, string | undefined>>;
  readonly [name: string]: unknown;
}

const SAME_NAMES = [
  'clickable',
  'long-clickable',
  'scrollable',
  'checkable',
  'checked',
  'selected',
  'focusable',
  'password',
];

/** Appium names an element for its class where uiautomator writes `node`. */
function viewsUnder(node: XmlNode): XmlNode[] {
  const children = Object.values(node).filter(Array.isArray).flat() as XmlNode[];
  return children.flatMap((child) => (child[':@']?.bounds === undefined ? viewsUnder(child) : [child]));
}

function viewOf({ ':@': attrs = {} }: XmlNode, path: string): Omit<View, 'children'> {
  const bounds = /^\[(-?\d{1,10}),(-?\d{1,10})\]\[(-?\d{1,10}),(-?\d{1,10})\]$/.exec(attrs.bounds ?? '');
  if (!bounds) throw damaged(path, 'has a node whose bounds are not [left,top][right,bottom].');
  const className = attrs.class ?? '';
  const flags: Partial<Record<ViewFlag, boolean>> = {
    ...Object.fromEntries(SAME_NAMES.map((name) => [name, attrs[name] === 'true'])),
    editable: /EditText$|AutoCompleteTextView$|SearchAutoComplete$/.test(className),
    disabled: attrs.enabled === 'false',
    invisible: attrs['visible-to-user'] === 'false' || attrs.displayed === 'false',
  };
  return {
    className,
    resourceId: attrs['resource-id'] ?? '',
    packageName: attrs.package ?? '',
    text: attrs.text ?? '',
    description: attrs['content-desc'] ?? '',
    box: boxBetween(bounds.slice(1).map(Number)),
    flags: flagsOf(flags),
    focused: attrs.focused === 'true',
  };
}

/** The app's window in a dump of `uiautomator`, if it has one. */
async function readDump(path: string): Promise<View | undefined> {
  // Dumped to the terminal, it is followed by a line that says so.
  const xml = (await readText(path)).replace(/(?<=<\/hierarchy>)[^<]*$/, '');
  if (xml.includes('<!DOCTYPE')) throw damaged(path, 'has a DOCTYPE, which uiautomator never writes.');
  const options = { preserveOrder: true, ignoreAttributes: false, attributeNamePrefix: '', trimValues: false };
  let windows: XmlNode[];
  try {
    const parser = new XMLParser({ ...options, htmlEntities: true, maxNestedTags: 400 });
    windows = xml.trim() ? viewsUnder({ document: parser.parse(xml, true) as XmlNode[] }) : [];
  } catch (error) {
    throw damaged(path, `is cut short or is not valid XML: ${messageOf(error)}`, error);
  }
  // Some tools add the system's bars and the keyboard as windows of their own.
  const window = windows.findLast((node) => !/systemui|inputmethod/.test(node[':@']?.package ?? '')) ?? windows[0];
  return window && viewTree(window, path, (node) => [viewOf(node, path), viewsUnder(node)]);
}

export async function dumpFrame(dump: string, screenshot: string, activity?: string): Promise<Frame | undefined> {
  const root = await readDump(dump);
  return root && { url: activity ?? `${root.packageName}/`, root, screenshot: () => readBytes(screenshot) };
}
