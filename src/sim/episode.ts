import { required } from '../base/errors.js';
import type { Screen } from '../screen/screen.js';
import type { Effect } from '../world/writes/effect.js';

export interface Visit {
  readonly screen: Screen;
  /** The screen is known to be incomplete or out of date, and stays so through edits and returns. */
  readonly partial: boolean;
  /** A write that this screen asks to have confirmed, and which of its presses that will be. */
  readonly pending?: { readonly effect: Effect; readonly stage: number };
  /** On Android: how many of the episode's effects the screen is known to show, and the row that it was opened from. */
  readonly asOf?: number;
  readonly about?: string;
}

/** A browser tab's history, or Android's back stack. */
export interface Tab {
  readonly visits: readonly Visit[];
  readonly cursor: number;
}

/** Something seen in an episode, which later screens must agree with. No checker may trust a model's. */
export interface Fact {
  readonly source: 'rule' | 'model';
  readonly text: string;
}

/** An immutable value, so keeping a reference is a snapshot and stepping it twice is a fork. */
export interface Episode {
  readonly seed: number;
  readonly tabs: readonly Tab[];
  readonly currentTab: number;
  /** Screens that were made up in this episode, by what led to them, so that the same step shows them again. */
  readonly made: ReadonlyMap<string, Visit & { readonly inPlace: boolean }>;
  readonly memory: readonly Fact[];
  /** The latest actions in brief, by which a recorded screen is retrieved for an imagined one. */
  readonly trail?: readonly string[];
  /** What a model says has changed in the user's data. No checker may trust it. */
  readonly changes?: readonly string[];
  /** The changes made to the app's data, in order. */
  readonly effects: readonly Effect[];
  /** The app's data has changed, which a recorded page cannot show unless the effects are applied to it. */
  readonly wrote: boolean;
  readonly done: boolean;
}

export function startEpisode(screen: Screen, seed: number): Episode {
  const tabs = [{ visits: [{ screen, partial: false }], cursor: 0 }];
  return { seed, tabs, currentTab: 0, made: new Map(), memory: [], effects: [], wrote: false, done: false };
}

export function tabOf(episode: Episode): Tab {
  return required(episode.tabs[episode.currentTab], 'current tab');
}

export function visitOf(episode: Episode, tab = tabOf(episode)): Visit {
  return required(tab.visits[tab.cursor], 'current visit');
}

export function screenOf(episode: Episode): Screen {
  return visitOf(episode).screen;
}

export function withTab(episode: Episode, tab: Tab): Episode {
  return { ...episode, tabs: episode.tabs.with(episode.currentTab, tab) };
}

/** Changes the current screen in place. */
export function edited(episode: Episode, screen: Screen, partial = false): Episode {
  const visit = visitOf(episode);
  return withVisit(episode, { ...visit, screen, partial: partial || visit.partial });
}

export function withVisit(episode: Episode, visit: Visit): Episode {
  const { visits, cursor } = tabOf(episode);
  return withTab(episode, { visits: visits.with(cursor, visit), cursor });
}

/** Shows a screen on top of the first `depth` visits, and forgets the others. */
export function pushed(episode: Episode, visit: Visit, depth = tabOf(episode).cursor + 1): Episode {
  return withTab(episode, { visits: [...tabOf(episode).visits.slice(0, depth), visit], cursor: depth });
}

export function openedInNewTab(episode: Episode, visit: Visit): Episode {
  return { ...episode, tabs: [...episode.tabs, { visits: [visit], cursor: 0 }], currentTab: episode.tabs.length };
}
