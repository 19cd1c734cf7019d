import type { ComponentChildren, VNode } from 'preact';
import type { Problem } from '../../protocol.js';
import type { Loading } from '../api.js';
import { Icon } from './controls.js';

export function Spinner({ label = 'Loading' }: { label?: string }): VNode {
  return (
    <div class="state waiting" role="status">
      <span class="spinner" />
      <p>{label}</p>
    </div>
  );
}

export function Empty({ title, children }: { title: string; children: ComponentChildren }): VNode {
  return (
    <div class="state">
      <Icon name="inbox" />
      <h2>{title}</h2>
      <p>{children}</p>
    </div>
  );
}

/** Remedies put commands between backquotes. */
function withCode(text: string): ComponentChildren {
  return text.split('`').map((part, i) => (i % 2 === 1 ? <code key={i}>{part}</code> : part));
}

export function Failure({ problem, retry }: { problem: Problem; retry(): void }): VNode {
  return (
    <div class="state failure" role="alert">
      <Icon name="triangle-alert" />
      <h2>{problem.message}</h2>
      <p>{withCode(problem.remedy)}</p>
      <button onClick={retry}>Try again</button>
    </div>
  );
}

export function Banner({ problem, children }: { problem: Problem; children?: ComponentChildren }): VNode {
  return (
    <div class="banner" role="alert">
      <Icon name="triangle-alert" />
      <p>
        <strong>{problem.message}</strong> {withCode(problem.remedy)}
      </p>
      {children}
    </div>
  );
}

/** What was loaded, or why it is not there. */
export function Loaded<T>(props: { from: Loading<T>; label?: string; children(value: T): VNode }): VNode {
  const { value, problem, reload } = props.from;
  if (problem) return <Failure problem={problem} retry={reload} />;
  return value === undefined ? <Spinner label={props.label} /> : props.children(value);
}
