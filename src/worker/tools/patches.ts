export const patchActions = {};
