import type { VNode } from 'preact';
import { useLayoutEffect, useRef, useState } from 'preact/hooks';
import type { ListedAttempt, RunEntry } from '../../protocol.js';
import { apiUrl, useLoad } from '../api.js';
import { Tag } from '../parts/controls.js';
import { linkWith } from '../route.js';
import { counted } from '../../words.js';

const ROW_HEIGHT = 76;
/** Rows are fetched a page at a time, with the pages before and after. */
const PAGE = 30;

function Row({ row }: { row: ListedAttempt }): VNode {
  const { number, instruction, kind, steps, rejection, decision, isReworded } = row;
  return (
    <>
      <span class={instruction === null ? 'instruction muted' : 'instruction'} data-decision={decision}>
        {instruction ?? 'Given up before it had an instruction'}
      </span>
      <span class="facts">
        <span class="clip">
          {[`#${number}`, kind, steps > 0 && counted(steps, 'step')].filter(Boolean).join(' · ')}
        </span>
        {isReworded && <Tag tone="reworded" />}
        {decision && <Tag tone={decision} />}
        {rejection !== null && <Tag tone="filtered">{rejection}</Tag>}
      </span>
    </>
  );
}

interface Props {
  readonly run: RunEntry;
  readonly numbers: readonly number[];
  readonly chosen: number | undefined;
  /** Changes with every remark that is made. */
  readonly remarks: number;
}

/** Only the rows near those in view are in the page. */
export function AttemptList({ run, numbers, chosen, remarks }: Props): VNode {
  const scroller = useRef<HTMLDivElement>(null);
  const [page, setPage] = useState(0);
  const first = Math.max(0, page - 1) * PAGE;
  const near = numbers.slice(first, (page + 2) * PAGE);
  const url = near.length > 0 ? apiUrl('run/rows', { run: run.path, attempts: near.join() }) : undefined;
  const rows = new Map(useLoad<ListedAttempt[]>(url, { revision: remarks }).value?.map((row) => [row.number, row]));
  const follow = (): void => setPage(Math.floor((scroller.current?.scrollTop ?? 0) / (PAGE * ROW_HEIGHT)));

  const place = numbers.indexOf(chosen ?? NaN);
  useLayoutEffect(() => {
    const list = scroller.current;
    if (!list || place < 0) return;
    const [top, bottom] = [(place - 1) * ROW_HEIGHT, (place + 2) * ROW_HEIGHT];
    list.scrollTop = Math.min(top, Math.max(list.scrollTop, bottom - list.clientHeight));
    follow();
  }, [place]);

  return (
    <div ref={scroller} class="scrolls" onScroll={follow}>
      <nav class="attempts" aria-label="Trajectories" style={{ height: `${numbers.length * ROW_HEIGHT}px` }}>
        {near.map((number, i) => {
          const row = rows.get(number);
          return (
            <a
              key={number}
              href={linkWith({ attempt: number, step: undefined })}
              aria-current={number === chosen}
              tabIndex={number === chosen ? 0 : -1}
              style={{ top: `${(first + i) * ROW_HEIGHT}px`, height: `${ROW_HEIGHT}px` }}
            >
              {row && <Row row={row} />}
            </a>
          );
        })}
      </nav>
    </div>
  );
}
