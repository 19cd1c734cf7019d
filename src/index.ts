export * from './api/index.js';
export { serveMcp, type McpOptions } from './serve/mcp/mcp.js';
export { serve, type RunningServer, type ServeOptions } from './serve/serve.js';
export { studio, type RunningStudio, type StudioOptions } from './studio/studio.js';
