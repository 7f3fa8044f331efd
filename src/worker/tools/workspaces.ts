export const workspaceActions = {};
