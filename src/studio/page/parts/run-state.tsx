import type { VNode } from 'preact';
import type { RunProgress } from '../../protocol.js';

export function RunState({ progress }: { progress: RunProgress }): VNode {
  return (
    <span class="tag run-state" data-tone={progress.state}>
      {progress.state}
    </span>
  );
}
