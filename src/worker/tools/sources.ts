export const sourceActions = {};
