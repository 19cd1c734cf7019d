import type { Action } from '../action/action.js';
import { dialectFor } from '../action/dialects/dialects.js';
import type { Observation, ObservedElement } from '../screen/observation.js';
import type { ObservationView } from './protocol.js';

const NOTABLE = ['clickable', 'editable', 'scrollable', 'checked', 'selected', 'focused'];

function briefLine({ ref, role, name, properties }: ObservedElement): string {
  const states = NOTABLE.filter((state) => properties[`is_${state}`]);
  return [`[${ref}]`, role.split('.').at(-1), name && JSON.stringify(name), ...states].filter(Boolean).join(' ');
}

/** In the platform's default dialect. Android's takes some twenty fields a view, so it gets a brief form too. */
export function observationView(observation: Observation): ObservationView {
  const { platform, elements } = observation;
  const brief = platform === 'android' ? elements.map(briefLine).join('\n') : undefined;
  return { text: dialectFor(platform).observationText(observation), brief };
}

/** Undefined if the default dialect cannot say it in one action. */
export function printedAction(action: Action, observation: Observation): string | undefined {
  const printed = dialectFor(observation.platform).print(action, observation);
  return printed.ok ? printed.text : undefined;
}
