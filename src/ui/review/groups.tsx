// What has one cause stands in one row.
import type { ReactNode } from 'react';
import { settingGroups, settingText } from '../../engine/helpers.ts';
import type { Explained, Review } from '../../engine/index.ts';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { Table } from '../common/Table.tsx';
import { Causes } from './parts.tsx';

type Other = Explained & { readonly resource: string; readonly text: string };

export const MoreLikeIt = ({ others }: { readonly others: readonly Other[] }): ReactNode =>
  others.length > 0 && (
    <details>
      <summary>{others.length} more like it</summary>
      <ul className="plain">
        {others.map(({ resource, place, text }, index) => (
          <li key={index}>
            <PlaceLink place={place}>{resource}</PlaceLink> <span className="muted">{text}</span>
          </li>
        ))}
      </ul>
    </details>
  );

export const SettingsTable = ({ settings }: Pick<Review, 'settings'>): ReactNode =>
  settings.length > 0 && (
    <Table
      label="Settings that bear on access"
      first={10}
      columns={[['Resource', '33%'], ['Setting that bears on access']]}
      rows={settingGroups(settings).map(([setting, ...others], index) => (
        <tr key={index}>
          <th scope="row">
            <PlaceLink place={setting.place}>{setting.resource}</PlaceLink>
          </th>
          <td>
            {settingText(setting, false)} <Causes of={setting} count={2} />
            <MoreLikeIt others={others.map((other) => ({ ...other, text: settingText(other, false) }))} />
          </td>
        </tr>
      ))}
    />
  );
