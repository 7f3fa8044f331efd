import Icon from '@cloudscape-design/components/icon';
import type { ReactNode } from 'react';
import { LinkButton } from '../common/LinkButton.tsx';
import { setOpened, useOverview } from './state.ts';

interface Props {
  /** Under which the user's choice is kept. */
  readonly name: string;
  readonly title: string;
  /** Beside the title. */
  readonly aside?: ReactNode;
  readonly startsOpen?: boolean;
  readonly children: ReactNode;
}

/** A part of the page that is one line until it is opened. */
export function Fold({ name, title, aside, startsOpen = false, children }: Props): ReactNode {
  const isOpen = useOverview(({ opened }) => opened[name]) ?? startsOpen;
  return (
    <>
      <div className="row fold">
        <h3>
          <LinkButton aria-expanded={isOpen} onClick={() => setOpened(name, !isOpen)}>
            <Icon name={isOpen ? 'caret-down-filled' : 'caret-right-filled'} />
            {title}
          </LinkButton>
        </h3>
        {aside}
      </div>
      {isOpen && children}
    </>
  );
}
