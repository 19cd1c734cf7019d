import pLimit from 'p-limit';
import type { ComponentChildren, VNode } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import type { Box, Size } from '../../../screen/geometry.js';
import type { ScreenCard, WorldEntry } from '../../protocol.js';
import { apiUrl } from '../api.js';

/** A browser opens six connections to a server. Thumbnails are slow to draw, and must leave some for the rest. */
const inTurn = pLimit(2);
const fetched = new Set<string>();

export function screenUrl({ path }: WorldEntry, { id }: ScreenCard, size?: 'small'): string {
  return apiUrl('world/picture', { world: path, screen: id, size });
}

/** A picture that is fetched once it comes into view. */
export function Thumbnail({ src, size }: { src: string; size: Size }): VNode {
  const frame = useRef<HTMLSpanElement>(null);
  const [, setSettled] = useState('');
  useEffect(() => {
    if (fetched.has(src) || !frame.current) return setSettled(src);
    let isInView = false;
    const fetchIfInView = async (): Promise<void> => {
      if (!isInView) return;
      await Object.assign(new Image(), { src }).decode();
      fetched.add(src);
      setSettled(src);
    };
    const observer = new IntersectionObserver((entries) => {
      isInView = entries.at(-1)?.isIntersecting ?? false;
      // One that fails stays blank, and is tried again when it next comes into view.
      if (isInView) inTurn(fetchIfInView).catch(() => undefined);
    });
    observer.observe(frame.current);
    return () => {
      isInView = false;
      observer.disconnect();
    };
  }, [src]);
  return (
    <span ref={frame} class="thumbnail" style={{ aspectRatio: `${size.width} / ${size.height}` }}>
      {fetched.has(src) && <img src={src} alt="" draggable={false} />}
    </span>
  );
}

/** Gives a child of class `shot` the largest size of these proportions that fits. */
export function Fitted({ size, children }: { size: Size; children: ComponentChildren }): VNode {
  return (
    <div class="fitted" style={{ '--ratio': size.width / size.height }}>
      {children}
    </div>
  );
}

/** The style that puts an element over a box of a picture, at whatever size that is shown. */
export function over({ x, y, width, height }: Box, picture: Size): Record<string, string> {
  const across = (length: number): string => `${(100 * length) / picture.width}%`;
  const down = (length: number): string => `${(100 * length) / picture.height}%`;
  return { left: across(x), top: down(y), width: across(width), height: down(height) };
}
