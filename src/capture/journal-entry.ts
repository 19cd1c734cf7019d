/*
 * JSON that also carries maps, sets and every number, and that keeps which screens are one and the same object.
 * Each is an array that begins with a tag, under a key that no tree or measure has.
 */

const TAG = '\0';

type Tagged =
  | ['known', number]
  | ['screen', [string, unknown][]]
  | ['map', [unknown, unknown][]]
  | ['set', unknown[]]
  | ['number', string];

const isScreen = (value: object): boolean => 'root' in value && 'view' in value && 'platform' in value;

export function encodeEntry(entry: unknown, known: readonly object[]): string {
  const positions = new Map(known.map((object, position) => [object, position]));
  let count = known.length;
  const tagged = (value: unknown): Tagged | undefined => {
    if (typeof value === 'number') return Number.isFinite(value) ? undefined : ['number', String(value)];
    if (typeof value !== 'object' || value === null) return undefined;
    const position = positions.get(value);
    if (position !== undefined) return ['known', position];
    if (value instanceof Map) return ['map', [...value]];
    if (value instanceof Set) return ['set', [...value]];
    if (!isScreen(value)) return undefined;
    positions.set(value, count++);
    return ['screen', Object.entries(value)];
  };
  return JSON.stringify(entry, (_, value: unknown) => {
    const tag = tagged(value);
    return tag ? { [TAG]: tag } : value;
  });
}

export function decodeEntry<T>(json: string, known: readonly object[]): T {
  const objects = [...known];
  return JSON.parse(json, (_, value: { [TAG]?: Tagged } | null) => {
    if (!value?.[TAG]) return value;
    const [tag, content] = value[TAG];
    if (tag === 'known') return objects[content];
    if (tag === 'map') return new Map(content);
    if (tag === 'set') return new Set(content);
    if (tag === 'number') return Number(content);
    objects.push(Object.fromEntries(content));
    return objects.at(-1);
  }) as T;
}
