import Icon from '@cloudscape-design/components/icon';
import { createContext, use, useState, type ReactNode } from 'react';
import { useView } from '../state/view.ts';

/** Which fields the search and the filter let through; nothing when all are shown. */
export const VisibleFields = createContext<ReadonlySet<string> | undefined>(undefined);

interface Props {
  /** Without one, the fields stand alone. */
  readonly title: string;
  /** It opens when one of these fields is asked for. */
  readonly ids?: readonly string[];
  readonly startsOpen?: boolean;
  readonly children: ReactNode;
}

/** Fields under a heading that folds them, and stays in view while they are. */
export function FieldGroup({ title, ids = [], startsOpen = true, children }: Props): ReactNode {
  const request = useView(({ revealField }) => (revealField && ids.includes(revealField.id) ? revealField : undefined));
  const visible = use(VisibleFields);
  const [fold, setFold] = useState({ isOpen: startsOpen, request, visible });
  // A field that is asked for or found must not lie under a fold.
  if (fold.request !== request || fold.visible !== visible)
    setFold({ isOpen: fold.isOpen || Boolean(fold.request === request ? visible : request), request, visible });
  if (!title) return <div>{children}</div>;
  return (
    <div className="group">
      <h3>
        <button type="button" aria-expanded={fold.isOpen} onClick={() => setFold({ ...fold, isOpen: !fold.isOpen })}>
          <Icon name={fold.isOpen ? 'caret-down-filled' : 'caret-right-filled'} />
          {title}
        </button>
      </h3>
      {fold.isOpen && children}
    </div>
  );
}
