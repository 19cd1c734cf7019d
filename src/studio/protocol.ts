// What the studio's server and its page say to each other. Worlds, runs and reports are named by their path in the folder.
import type { Action } from '../action/action.js';
import type { Refusal, Rung } from '../action/env.js';
import type { Usage } from '../model/meter.js';
import type { AttemptRow, StepCounts } from '../run/browse.js';
import type { PairAgreement } from '../run/review-agreement.js';
import type { Decision, Rating } from '../run/review.js';
import type { LoggedCall, RunSettings, RunStatus, Tally } from '../run/run.js';
import type { Box, Point, Size } from '../screen/geometry.js';
import type { Tabs } from '../screen/observation.js';
import type { Verdict } from '../sim/oracle.js';
import type { App } from '../world/recording.js';

export interface Problem {
  readonly message: string;
  readonly remedy: string;
}

export interface ScreenCard {
  readonly id: string;
  readonly title: string;
  readonly url: string;
  readonly viewport: Size;
}

export interface WorldEntry {
  readonly path: string;
  readonly id: string;
  readonly app: App;
  readonly start: ScreenCard;
  readonly clusters: number;
  readonly screens: number;
  readonly transitions: number;
}

export interface RunProgress extends Omit<RunStatus, 'state'> {
  /** A run that says it is running, and has fallen silent, was interrupted. */
  readonly state: RunStatus['state'] | 'interrupted';
  readonly attempts: number;
  readonly kept: number;
}

export interface RunEntry {
  readonly path: string;
  readonly settings: RunSettings;
  readonly progress: RunProgress;
}

export interface Catalog {
  readonly dir: string;
  /** The name that reviews are signed with until another is given. */
  readonly user: string;
  readonly models: { readonly simulator?: string; readonly judge?: string };
  readonly worlds: readonly WorldEntry[];
  readonly runs: readonly RunEntry[];
  readonly problems: readonly Problem[];
}

export interface MapNode {
  readonly id: string;
  readonly members: readonly ScreenCard[];
  readonly isStart: boolean;
}

export interface MapEdge {
  readonly from: string;
  readonly to: string;
  readonly count: number;
}

export interface WorldMap {
  readonly nodes: readonly MapNode[];
  readonly edges: readonly MapEdge[];
}

export interface Control extends Pick<Verdict, 'action' | 'support' | 'leadsTo'> {
  readonly label: string;
  readonly box: Box;
  /** Why the recording left it alone. */
  readonly reason?: string;
}

/** A slot of a template, or a list with its rows. */
export interface TemplatePart {
  readonly kind: 'slot' | 'list';
  readonly key: string;
  readonly value: string;
  /** Of what is in view. */
  readonly boxes: readonly Box[];
}

export interface MemberView {
  /** The member as it is scrolled. */
  readonly screen: ScreenCard;
  readonly goesOn: boolean;
  readonly parts: readonly TemplatePart[];
  readonly controls: readonly Control[];
}

export interface ObservationView {
  readonly text: string;
  readonly brief?: string;
}

/** An action, or its text in the world's dialect. */
export type Move = Action | string;

export interface Change {
  readonly removed: readonly string[];
  readonly added: readonly string[];
}

export interface PlayedStep {
  /** In plain words, and in the dialect. */
  readonly title: string;
  readonly action?: string;
  readonly rung: Rung;
  readonly refusal?: Refusal;
  readonly partial: boolean;
  readonly failure?: string;
  /** The texts that differ: on the `delta` rung from the recorded screen, and otherwise from the screen before. */
  readonly delta: readonly Change[];
  readonly calls: readonly LoggedCall[];
  readonly milliseconds: number;
}

export interface PlayState {
  /** Up to the first that has not been taken and may cost money, unless taking it was allowed. */
  readonly steps: readonly PlayedStep[];
  readonly screen: ScreenCard;
  readonly tabs: Tabs;
  readonly observation: ObservationView;
  readonly dialect: string;
  readonly cluster?: string;
  /** The text field that has the focus. */
  readonly field?: { readonly element: number; readonly box: Box; readonly text: string; readonly wasClicked: boolean };
  readonly done: boolean;
}

export interface ListedAttempt extends AttemptRow {
  readonly decision?: Decision;
  readonly isReworded: boolean;
}

/** A text as it was made, and as a reviewer would have it. */
export interface Worded {
  readonly original: string;
  readonly reworded?: string;
}

export interface StepView {
  readonly thought: Worded;
  readonly summary: Worded;
  readonly action: Action;
  readonly printed: string;
  readonly rung: Rung;
  readonly cluster?: string;
  readonly url: string;
  readonly viewport: Size;
  readonly observation: ObservationView;
  readonly screenshot: string | null;
  /** A text-only run keeps the screens of kept trajectories, which can be drawn. */
  readonly screen?: string;
  /** Where there is neither, what it takes to sketch the screen. */
  readonly sketch: readonly { readonly name: string; readonly box: Box; readonly isText: boolean }[];
  readonly target?: { readonly name?: string; readonly ref?: number; readonly box?: Box; readonly point: Point };
}

export interface AttemptView {
  readonly row: AttemptRow;
  readonly language?: string;
  readonly wording?: string;
  readonly instruction?: Worded;
  readonly steps: readonly StepView[];
  readonly calls: readonly LoggedCall[];
  readonly decision?: { readonly is: Decision; readonly by: string };
  readonly ratings: readonly (Rating & { readonly rater: string })[];
  /** The dimensions that are passed or failed, each with what passing means. */
  readonly questions: Readonly<Record<string, string>>;
}

export interface RunCounts extends Tally, StepCounts {
  readonly attempts: number;
  readonly curve: readonly Point[];
}

export interface Dashboard extends RunCounts {
  readonly usage: Readonly<Record<string, Usage>>;
  readonly review: Readonly<Record<Decision | 'reworded', number>>;
  readonly raters: readonly {
    readonly name: string;
    readonly trajectories: number;
    readonly means: Readonly<Record<string, number>>;
  }[];
  readonly agreement: readonly PairAgreement[];
  /** The attempts that a reviewer has rated and the judge has not. */
  readonly unjudged: readonly number[];
  readonly exportCommand: string;
}

export interface Curves {
  readonly title: string;
  readonly xLabel: string;
  readonly series: readonly { readonly name: string; readonly points: readonly Point[] }[];
}

export interface Measure {
  readonly name: string;
  readonly text: string;
  /** From 0 to 1, for a measure that has such a scale. */
  readonly share?: number;
}

export interface ReportView {
  readonly path: string;
  readonly title: string;
  readonly note: string;
  readonly measures: readonly Measure[];
  readonly findings?: readonly string[];
  readonly curves?: readonly Curves[];
}
