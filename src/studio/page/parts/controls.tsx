import type { VNode } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useShortcuts } from '../keys.js';

const TYPING_PAUSE_MS = 150;

/** `name` is one of those in styles/icons.css. */
export function Icon({ name }: { name: string }): VNode {
  return <span class="icon" data-icon={name} aria-hidden="true" />;
}

export function IconButton(props: { icon: string; label: string; disabled?: boolean; onClick(): void }): VNode {
  const { icon, label, ...button } = props;
  return (
    <button type="button" class="plain square" aria-label={label} title={label} {...button}>
      <Icon name={icon} />
    </button>
  );
}

/** `tone` is a rung, a kind of support or a decision, and is the text too unless another is given. */
export function Tag({ tone, children = tone }: { tone: string; children?: string }): VNode {
  return (
    <span class="tag" data-tone={tone}>
      {children}
    </span>
  );
}

interface TabsProps {
  /** Labels by name. */
  readonly tabs: Readonly<Record<string, string>>;
  readonly chosen: string;
  choose(name: string): void;
}

export function Tabs({ tabs, chosen, choose }: TabsProps): VNode {
  return (
    <div class="tabs">
      {Object.entries(tabs).map(([name, label]) => (
        <button key={name} aria-pressed={name === chosen} onClick={() => choose(name)}>
          {label}
        </button>
      ))}
    </div>
  );
}

/** Gives the keys back to the page. */
export function blurOnEscape({ key, currentTarget }: KeyboardEvent): void {
  if (key === 'Escape' && currentTarget instanceof HTMLElement) currentTarget.blur();
}

interface SearchProps {
  readonly label: string;
  readonly text: string | undefined;
  search(text: string): void;
}

export function SearchBox({ label, text = '', search }: SearchProps): VNode {
  const input = useRef<HTMLInputElement>(null);
  const timer = useRef<number | undefined>(undefined);
  useShortcuts([{ keys: ['/'], does: 'Search', run: () => input.current?.focus() }]);
  useLayoutEffect(() => () => clearTimeout(timer.current), []);
  useLayoutEffect(() => {
    if (input.current && input.current !== document.activeElement) input.current.value = text;
  }, [text]);
  const searchAfter = (pause: number): void => {
    clearTimeout(timer.current);
    timer.current = window.setTimeout(() => search(input.current?.value ?? ''), pause);
  };
  return (
    <form
      class="search"
      role="search"
      onSubmit={(event) => {
        event.preventDefault();
        searchAfter(0);
        input.current?.blur();
      }}
    >
      <Icon name="search" />
      <input
        ref={input}
        aria-label={label}
        placeholder={label}
        maxLength={200}
        onInput={() => searchAfter(TYPING_PAUSE_MS)}
        onKeyDown={blurOnEscape}
      />
    </form>
  );
}

/** A `ref` for the chosen item of a list that scrolls. */
export function keepInView(element: Element | null): void {
  if (element) queueMicrotask(() => element.scrollIntoView({ block: 'nearest', inline: 'nearest' }));
}
