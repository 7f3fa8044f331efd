// The tables of the Overview, Access and Impact tabs.
import Icon from '@cloudscape-design/components/icon';
import type { ReactNode } from 'react';
import type { NotChecked } from '../../engine/index.ts';
import { LinkButton } from '../common/LinkButton.tsx';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { Table } from '../common/Table.tsx';
import './review.css';

export interface Opening {
  readonly isOpen: boolean;
  readonly onToggle: () => void;
}

export const Opener = ({ label, isOpen, onToggle }: { readonly label: string } & Opening): ReactNode => (
  <LinkButton className="opener" aria-label={label} aria-expanded={isOpen} onClick={onToggle}>
    <Icon name={isOpen ? 'caret-down-filled' : 'caret-right-filled'} />
  </LinkButton>
);

export const NotCheckedTable = ({ gaps }: { readonly gaps: readonly NotChecked[] }): ReactNode =>
  gaps.length > 0 && (
    <Table
      label="Not checked"
      first={4}
      columns={[['Not checked', '30%'], ['Why']]}
      rows={gaps.map(({ id, reason, place }, index) => (
        <tr key={index}>
          <th scope="row">
            <PlaceLink place={place}>{id}</PlaceLink>
          </th>
          <td>{reason}</td>
        </tr>
      ))}
    />
  );
