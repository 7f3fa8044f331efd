import { useView } from '../state/view.ts';

/** The upgrade report heads Impact while the baseline is the version from before an upgrade. */
export const showUpgrade = (): void => useView.setState({ pane: 'result', resultTab: 'impact' });
