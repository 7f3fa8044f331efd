import { applyDensity, applyMode, Density, Mode } from '@cloudscape-design/global-styles';

export const prefersDark = matchMedia('(prefers-color-scheme: dark)');

export function startTheme(): void {
  const follow = (): void => applyMode(prefersDark.matches ? Mode.Dark : Mode.Light);
  applyDensity(Density.Compact);
  follow();
  prefersDark.addEventListener('change', follow);
}
