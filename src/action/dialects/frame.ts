import { contains, type Point, type Size } from '../../screen/geometry.js';
import type { Observation } from '../../screen/observation.js';
import type { Target } from '../action.js';
import { unfit } from './dialect.js';

/** The highest of the models' lower limits, so that none of them enlarges an image of ours. */
const MIN_PIXELS = 100 * 28 * 28;
/** What the models' own clients allow: in effect they only round. */
export const CLIENT_MAX_PIXELS = 16384 * 28 * 28;

/** In pixels. It keeps a place off an element's very edge, where a client's arithmetic could tip it over. */
const MARGIN = 0.001;

/** Python's `round`, which takes a half to the even side. */
function roundToEven(value: number): number {
  return value % 1 === 0.5 ? 2 * Math.round(value / 2) : Math.round(value);
}

/** The size that Qwen's `smart_resize` gives an image. It leaves an image of that size as it is. */
export function smartResize({ width, height }: Size, factor: number, maxPixels: number): Size {
  const sides = (cells: (side: number) => number): Size => ({
    width: Math.max(1, cells(width)) * factor,
    height: Math.max(1, cells(height)) * factor,
  });
  const rounded = sides((side) => roundToEven(side / factor));
  const area = rounded.width * rounded.height;
  if (area > maxPixels) return sides((side) => Math.floor(side / Math.sqrt((width * height) / maxPixels) / factor));
  if (area < MIN_PIXELS) return sides((side) => Math.ceil((side * Math.sqrt(MIN_PIXELS / (width * height))) / factor));
  return rounded;
}

export type Coordinates = readonly [number, number];

/** The image that a model is shown of a screen, and the coordinates in which it names places there. */
export class Frame {
  constructor(
    /** The side of the square of pixels that becomes one token. */
    readonly factor: number,
    private readonly maxPixels: number,
    /** The coordinate of the right and bottom edges. Without it, coordinates are pixels of the image. */
    private readonly scaleOf?: (observation: Observation) => number,
  ) {}

  get namesPixels(): boolean {
    return this.scaleOf === undefined;
  }

  imageSize(viewport: Size): Size {
    return smartResize(viewport, this.factor, this.maxPixels);
  }

  /** The coordinates of the bottom right corner. */
  extent(observation: Observation): Size {
    const scale = this.scaleOf?.(observation);
    return scale ? { width: scale, height: scale } : this.imageSize(observation.viewport);
  }

  /** The whole coordinates nearest to a target that still lie on it, whether a client rounds down or not. */
  write(target: Target, observation: Observation): Coordinates {
    const { viewport, elements } = observation;
    const screen = { x: 0, y: 0, ...viewport };
    const { point, box } =
      'point' in target
        ? { point: target.point, box: screen }
        : (elements.find(({ id }) => id === target.element) ?? unfit('the target is not in the observation'));
    if (!point || !contains(screen, point)) return unfit('the target cannot be seen');
    const extent = this.extent(observation);
    const along = (axis: 'x' | 'y', side: 'width' | 'height'): number => {
      const scale = extent[side] / viewport[side];
      const least = Math.ceil((Math.ceil(Math.max(box[axis], 0)) + MARGIN) * scale);
      const most = Math.floor((Math.min(box[axis] + box[side], viewport[side]) - MARGIN) * scale);
      if (least > most) return unfit('the target is too small to be named in these coordinates');
      return Math.min(Math.max(Math.round(point[axis] * scale), least), most);
    };
    return [along('x', 'width'), along('y', 'height')];
  }

  /** A pair of coordinates, or the middle of a box of two pairs, as a pixel of the viewport. */
  read(coordinates: unknown, observation: Observation): Point {
    const numbers = Array.isArray(coordinates)
      ? coordinates.map((n) => (n === null || n === '' ? NaN : Number(n)))
      : [];
    const [left = NaN, top = NaN, right = left, bottom = top] = numbers;
    if (![2, 4].includes(numbers.length) || numbers.some(Number.isNaN)) return unfit('a place needs an x and a y');
    const [x, y] = [(left + right) / 2, (top + bottom) / 2];
    const { width, height } = this.extent(observation);
    if (x < 0 || y < 0 || x > width || y > height) {
      return unfit(`(${x}, ${y}) is off the screen, whose coordinates end at (${width}, ${height})`);
    }
    const { viewport } = observation;
    return {
      x: Math.min(Math.floor((x * viewport.width) / width), viewport.width - 1),
      y: Math.min(Math.floor((y * viewport.height) / height), viewport.height - 1),
    };
  }
}
