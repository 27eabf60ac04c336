// The pages for skills, MCP servers, plugins and settings.

/** @returns {void} */
export function startSetup() {}
