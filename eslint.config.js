import js from '@eslint/js';
import globals from 'globals';
import tseslint from 'typescript-eslint';

/** A folder of src may import only from the lines below its own. */
const LAYERS = [
  ['cli'],
  ['serve', 'studio'],
  ['api'],
  ['learn'],
  ['eval', 'export', 'sample'],
  ['run'],
  ['synth'],
  ['reward'],
  ['sim'],
  ['capture'],
  ['world'],
  ['live'],
  ['render', 'model'],
  ['action'],
  ['screen'],
  ['base'],
];
const PURE = ['action', 'screen'];
/** Packages that reach outside the process, with the only folders that may call them. */
const GUARDED_PACKAGES = { 'playwright-core': ['render'], undici: ['model'] };

function importRules(folder, depth) {
  const outOfReach = LAYERS.slice(0, depth + 1)
    .flat()
    .filter((other) => other !== folder);
  const patterns = outOfReach.map((other) => ({
    regex: `^(\\.\\./)+${other}/`,
    message: `src/${folder} may import only from the layers below it.`,
  }));
  if (PURE.includes(folder)) {
    patterns.push({ regex: '^node:(fs|http|https|net|child_process)', message: `src/${folder} is pure.` });
  }
  const paths = Object.entries(GUARDED_PACKAGES)
    .filter(([, owners]) => !owners.includes(folder))
    .map(([name, owners]) => ({ name, allowTypeImports: true, message: `Only src/${owners} may call ${name}.` }));
  return {
    files: [`src/${folder}/**/*.{ts,tsx}`],
    ignores: ['**/*.test.ts'],
    rules: { '@typescript-eslint/no-restricted-imports': ['error', { patterns, paths }] },
  };
}

export default tseslint.config(
  { ignores: ['dist', 'dist-test', 'diorama-out', '.cache'] },
  js.configs.recommended,
  tseslint.configs.strict,
  { languageOptions: { globals: { ...globals.node, ...globals.browser } } },
  {
    files: ['**/*.{ts,tsx}'],
    rules: { '@typescript-eslint/explicit-function-return-type': ['error', { allowExpressions: true }] },
  },
  { files: ['**/*.test.ts', 'tests/**', 'bench/**'], rules: { '@typescript-eslint/no-non-null-assertion': 'off' } },
  LAYERS.flatMap((line, depth) => line.map((folder) => importRules(folder, depth))),
);
