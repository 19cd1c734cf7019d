import type { Entries } from './evidence.js';
import type { Bindings } from './symbols.js';

/** A change to the app's data. It follows by rule from the control and the field values, so a checker may trust it. */
export interface Effect {
  readonly type: 'create' | 'update' | 'delete';
  /** The words on the button that made it. */
  readonly command: string;
  /** The row or page that it was done on. */
  readonly subject: { readonly name: string; readonly page: string };
  /** By field name. */
  readonly fields: Entries;
  /** Which learned write this is, and the values that its screens are made from. Absent if it was never seen. */
  readonly learned?: { readonly write: number; readonly bindings: Bindings };
  /** Which write of an Android trace this is. */
  readonly traced?: number;
}

export function effectInWords({ type, command, subject, fields }: Effect): string {
  const values = Object.entries(fields).map(([name, value]) => `${name} = ${JSON.stringify(value)}`);
  const quoted = (text: string): string => JSON.stringify(text);
  return `The user ${type}d something with ${quoted(command)} on ${quoted(subject.name)}${values.length > 0 ? `: ${values.join(', ')}` : ''}`;
}
