import { join } from 'node:path';
import { damaged, kindOf, namesIn, readBytes } from '../importer/files.js';
import { androidImporter } from '../trace/recording.js';
import { sizeOf, type Frame } from '../trace/trace.js';

const PICTURE = /\.(png|jpe?g|webp)$/i;

/** Empty if the folder holds anything else: that is a recording of some other kind, whose actions would be lost. */
function picturesIn(folder: string): string[] {
  const pathsIn = (parent: string): string[] => namesIn(parent).map((name) => join(parent, name));
  const files = pathsIn(folder)
    .flatMap((path) => (kindOf(path) === 'folder' ? pathsIn(path) : [path]))
    .filter((file) => !/(Thumbs\.db|desktop\.ini)$/.test(file));
  return files.every((file) => PICTURE.test(file)) ? files : [];
}

/** Pictures of a phone's screen and nothing else, in a folder or in the folders directly inside it. */
export const screenshots = androidImporter({
  name: 'phone screenshots',
  recognizes: (path) => picturesIn(path).length > 0,
  async readTrace(path, skipped) {
    const frames: Frame[] = [];
    for (const file of picturesIn(path)) {
      const size = await sizeOf(await readBytes(file));
      if (!size) throw damaged(file, 'is not a picture that can be read.');
      if (size.width < size.height) frames.push({ url: '', root: undefined, screenshot: () => readBytes(file) });
      else skipped.add("picture that is wider than tall, and may not be a phone's");
    }
    return { frames, steps: [], launches: frames.map((frame) => [frame]), tasks: [] };
  },
});
