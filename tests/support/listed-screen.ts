import type { Observation, ObservedElement } from '../../src/screen/observation.js';

type Line = readonly [role: string, name: string, properties?: ObservedElement['properties']];

/** A web page of 1,000 by 1,000 pixels whose elements lie one below the other, 100 by 20 each, with ids from 1. */
export function listedScreen(...lines: Line[]): Observation {
  const elements = lines.map(([role, name, properties = {}], i) => ({
    ...{ id: i + 1, ref: i + 1, depth: 1, role, name, properties },
    ...{ box: { x: 0, y: 20 * i, width: 100, height: 20 }, point: { x: 50, y: 20 * i + 10 } },
  }));
  const viewport = { width: 1000, height: 1000 };
  return { platform: 'web', url: 'http://site.test/', tabs: { titles: ['Site'], current: 0 }, viewport, elements };
}
