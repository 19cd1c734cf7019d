import type { AssetStore } from '../../screen/assets.js';
import { Redactor, type RedactorMemory } from '../../screen/redact.js';
import { screenId } from '../../screen/screen.js';
import type { Journal } from '../journal.js';
import type { Job } from './explorer.js';
import type { Visit } from './visit.js';

function keyOf({ trial: { place, control, verb }, text, byLoading }: Job): string {
  return JSON.stringify(['visit', screenId(place.screen), control.id, verb, text, byLoading]);
}

const knownTo = ({ trial: { place } }: Job): object[] => [place.screen, ...place.routes];

/** What a crawl has seen of its site. The same sights lead to the same choices, so they are all that it needs to go on. */
export class CrawlLog {
  readonly redactor: Redactor;

  constructor(
    private readonly journal: Journal | undefined,
    private readonly assets: AssetStore,
  ) {
    const salt = journal?.salt();
    this.redactor = new Redactor(salt, journal?.recall<RedactorMemory>('redactor'));
  }

  /** What an earlier process saw under this key, or else what `look` sees now. */
  async once<T>(key: string, look: () => Promise<T>): Promise<T> {
    const { journal, assets } = this;
    const earlier = journal?.recall<T>(key, { assets });
    if (earlier !== undefined) return earlier;
    const seen = await look();
    this.#noteStandIns();
    journal?.note(key, seen, { assets });
    return seen;
  }

  recall(job: Job): Visit | undefined {
    return this.journal?.recall<Visit>(keyOf(job), { assets: this.assets, known: knownTo(job) });
  }

  note(visits: readonly (readonly [Job, Visit])[]): void {
    this.#noteStandIns();
    for (const [job, visit] of visits)
      this.journal?.note(keyOf(job), visit, { assets: this.assets, known: knownTo(job) });
  }

  /**
   * The job without the addresses whose originals only an earlier process knew: loaded as they are, they would show
   * another page. Such a link is clicked instead. Undefined if no way is left.
   */
  feasible(job: Job): Job | undefined {
    const { place, control } = job.trial;
    const routes = place.routes.filter(({ url }) => !this.redactor.hasForgotten(url));
    const byLoading = job.byLoading && !this.redactor.hasForgotten(control.attrs.href ?? '');
    if (routes.length === 0 && !byLoading) return undefined;
    return { ...job, byLoading, trial: { ...job.trial, place: { ...place, routes } } };
  }

  #noteStandIns(): void {
    this.journal?.keepSalt();
    this.journal?.note('redactor', this.redactor.memory());
  }
}
