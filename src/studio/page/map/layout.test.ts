import fc from 'fast-check';
import { expect, test } from 'vitest';
import { layOut } from './layout.js';

test('every cluster gets a cell of its own, whether or not it can be reached', () => {
  const graphs = fc
    .integer({ min: 1, max: 25 })
    .chain((size) => fc.tuple(fc.constant(size), fc.array(fc.tuple(fc.nat(size - 1), fc.nat(size - 1)))));
  fc.assert(
    fc.property(graphs, ([size, pairs]) => {
      const nodes = Array.from({ length: size }, (_, i) => ({ id: `${i}`, members: [], isStart: i === 0 }));
      const edges = pairs.map(([from, to]) => ({ from: `${from}`, to: `${to}`, count: 1 }));
      const places = [...layOut({ nodes, edges }, 1.5).places.values()];
      expect(places).toHaveLength(size);
      const overlaps = places.filter((a, i) => places.slice(i + 1).some((b) => a.y === b.y && Math.abs(a.x - b.x) < 1));
      expect(overlaps).toEqual([]);
    }),
    { numRuns: 25 },
  );
});
