import sharp from 'sharp';
import { getOrAdd, overlap } from '../base/collections.js';
import { wordsOf } from '../base/words.js';
import type { Renderer } from '../render/renderer.js';
import { screenId } from '../screen/screen.js';
import { rewardsOf, type Clusters } from './consensus.js';
import { isOutcome, type Fork, type Outcome } from './fork.js';

const [VISUAL_WEIGHT, TEXT_WEIGHT, THRESHOLD] = [0.6, 0.4, 0.82];
const THUMBNAIL_SIDE = 32;

interface Features {
  readonly thumbnail: readonly number[];
  readonly words: ReadonlySet<string>;
}

/** The paper names no image encoder. This stands in for one: a small colour thumbnail, centred and of unit length. */
async function thumbnailOf(png: Uint8Array): Promise<number[]> {
  const pixels = await sharp(png)
    .resize(THUMBNAIL_SIDE, THUMBNAIL_SIDE, { fit: 'fill' })
    .removeAlpha()
    .raw()
    .toBuffer();
  const mean = pixels.reduce((sum, value) => sum + value, 0) / pixels.length;
  const centred = [...pixels].map((value) => value - mean);
  const length = Math.hypot(...centred);
  // A blank screen has no pattern, and is like another blank screen only.
  return centred.map((value) => (length > 0 ? value / length : centred.length ** -0.5));
}

function similarity(a: Features, b: Features): number {
  const cosine = a.thumbnail.reduce((sum, value, i) => sum + value * (b.thumbnail[i] ?? 0), 0);
  return VISUAL_WEIGHT * Math.max(0, cosine) + TEXT_WEIGHT * overlap(a.words, b.words);
}

/** Each fork joins the first cluster whose founder is similar enough. */
export async function clustersBySimilarity(
  forks: readonly Fork[],
  renderer: Pick<Renderer, 'screenshot'>,
): Promise<Clusters> {
  const thumbnails = new Map<string, Promise<number[]>>();
  const featuresOf = async ({ screen, observation }: Outcome): Promise<Features> => ({
    thumbnail: await getOrAdd(thumbnails, screenId(screen), () => renderer.screenshot(screen).then(thumbnailOf)),
    words: new Set(observation.elements.flatMap(({ name }) => wordsOf(name))),
  });
  const founders: Features[] = [];
  const all = await Promise.all(forks.map(async (fork) => (isOutcome(fork) ? featuresOf(fork) : undefined)));
  return all.map((features) => {
    if (!features) return undefined;
    const cluster = founders.findIndex((founder) => similarity(founder, features) >= THRESHOLD);
    return cluster >= 0 ? cluster : founders.push(features) - 1;
  });
}

/** The consensus reward as AppDeltaWorld published it: 0.60 visual and 0.40 text similarity, clustered at 0.82. */
export async function publishedConsensus(
  forks: readonly Fork[],
  renderer: Pick<Renderer, 'screenshot'>,
): Promise<(number | null)[]> {
  return rewardsOf(forks, await clustersBySimilarity(forks, renderer));
}
