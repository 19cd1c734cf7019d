/** All that decides the weights, besides the rows. */
export interface Recipe {
  /** A name on the Hugging Face hub, or an absolute path. */
  readonly model: string;
  readonly epochs: number;
  readonly batchSize: number;
  readonly learningRate: number;
  /** 0 trains every weight. */
  readonly loraRank: number;
  /** LoRA adapts only so many layers from the top. With null, all. */
  readonly topLayers: number | null;
  readonly seed: number;
}

export const DEFAULT_RECIPE = { epochs: 2, batchSize: 8, learningRate: 2e-4, loraRank: 16, topLayers: null, seed: 0 };
/** LoRA's rate would wreck the weights themselves. */
export const FULL_LEARNING_RATE = 1e-5;

const UI_SIMULATOR = { epochs: 2, batchSize: 48, learningRate: 1e-5, loraRank: 0 };

export const PRESETS = {
  small: { model: 'HuggingFaceTB/SmolLM2-135M-Instruct', epochs: 1, batchSize: 4, learningRate: 1e-3, topLayers: 18 },
  'ui-simulator-web': { ...UI_SIMULATOR, model: 'meta-llama/Meta-Llama-3-8B-Instruct' },
  'ui-simulator-android': { ...UI_SIMULATOR, model: 'Qwen/Qwen2.5-7B-Instruct' },
} as const satisfies Record<string, Partial<Recipe>>;

export type Preset = keyof typeof PRESETS;
