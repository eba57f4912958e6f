// A closed menu shows what its message says and not the last pick, and every pick is sent.
{
  const optionsFor = surfaces.options;
  surfaces.options = (...args) => {
    const options = optionsFor(...args);
    const reset = new Set();
    return {
      ...options,
      // With no draft, simcord takes the message's defaults and hands them to `onInit`.
      draftValue: (key) =>
        reset.has(key) || state.dropdown?.key === key ? options.draftValue(key) : undefined,
      onInit: (key, values) => {
        reset.add(key);
        options.onReconcileDraft(key, values);
        options.onInit(key, values);
      },
      // simcord sends a pick only if it differs from what was selected at the opening.
      onOpen: (key, selected, multi, least, most, _highlight, ...rest) =>
        options.onOpen(key, multi ? selected : [], multi, least, most, selected[0], ...rest),
    };
  };

  // simcord redraws a message when its fingerprint changes, so each pick must change that.
  const lastPicks = new Map();
  const { outcome } = surfaces, { fingerprint } = selections;
  surfaces.outcome = (action) => {
    outcome(action);
    if (action.kind === "select") lastPicks.set(`message:${action.targetId}`, action.requestId);
  };
  selections.fingerprint = (scope) => fingerprint(scope) + lastPicks.get(scope);
}
