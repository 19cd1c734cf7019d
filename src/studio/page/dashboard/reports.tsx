import type { VNode } from 'preact';
import type { ReportView } from '../../protocol.js';
import { apiUrl, useLoad } from '../api.js';
import { Loaded } from '../parts/states.js';
import { Card, LineChart, Meter } from './charts.js';

const EVERY_MS = 4000;

function Report({ report: { path, title, note, measures, findings, curves } }: { report: ReportView }): VNode {
  return (
    <Card title={title} note={path} span={curves ? 4 : 2}>
      <p class="muted">{note}</p>
      <div class="measures">
        {measures.map(({ name, text, share }, i) => (
          <div key={i}>
            <span>{name}</span>
            {share === undefined ? <span /> : <Meter share={share} />}
            <span class="figure">{text}</span>
          </div>
        ))}
      </div>
      {findings?.map((finding, i) => (
        <p key={i} class="finding">
          {finding}
        </p>
      ))}
      <div class="curves">
        {curves?.map((each) => (
          <figure key={each.title}>
            <figcaption>{each.title}</figcaption>
            <LineChart curves={each} />
          </figure>
        ))}
      </div>
    </Card>
  );
}

/** Every report in the folder, whichever run or world it is about. */
export function Reports(): VNode {
  return (
    <Loaded from={useLoad<ReportView[]>(apiUrl('reports'), { every: EVERY_MS })}>
      {(reports) =>
        reports.length === 0 ? (
          <p class="muted">
            None yet. Give <code>diorama eval</code> or <code>diorama grow</code> an <code>--out</code> inside this
            folder, and the report appears here.
          </p>
        ) : (
          <div class="cards">
            {reports.map((report, i) => (
              <Report key={i} report={report} />
            ))}
          </div>
        )
      }
    </Loaded>
  );
}
