// Gets the Python environment and the small model that several server tests share, so that no two of them do it at once.
import { modelFile } from '../tests/support/llama.js';
import { layerPython } from '../tests/support/python-layer.js';

await Promise.all([layerPython('clients'), modelFile()]);
