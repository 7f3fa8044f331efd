import type { ReactNode } from 'react';
import { reviewFacts, reviewHeadline, someOf } from '../../engine/helpers.ts';
import type { Request } from '../../engine/index.ts';
import { reviewing } from '../../worker/workers.ts';
import { Waiting } from '../common/Deferred.tsx';
import { Table } from '../common/Table.tsx';
import { useAnswer } from '../common/useAnswer.ts';
import { Facts } from './Facts.tsx';
import { ConcernTag } from './parts.tsx';

/** The short form, without links, for something that is not open, such as a catalog entry. */
export default function Overview({ request }: { readonly request: Request }): ReactNode {
  const { workspaceId, project, selection } = request;
  const { value, failure, isPending } = useAnswer(
    () => reviewing.preview({ project, selection }),
    [workspaceId, selection],
  );
  const review = value?.whole;
  if (isPending) return <Waiting>Reviewing</Waiting>;
  if (!review)
    return (
      <p className="muted">
        Nothing was reviewed. {failure ?? 'It has no CloudFormation template that can be read as it is.'}
      </p>
    );
  const { concerns, notChecked } = review;
  return (
    <div className="review">
      <p>
        <strong>{reviewHeadline(review)}</strong>
      </p>
      <Facts facts={reviewFacts(review)} />
      {concerns.length > 0 && (
        <Table
          label={`Concerns of ${selection.stack}`}
          first={5}
          columns={[['Concern', '7.6rem'], ['Reason']]}
          rows={concerns.map((concern, index) => (
            <tr key={index}>
              <td>
                <ConcernTag {...concern} />
              </td>
              <td>
                <strong>{concern.resource}</strong> {concern.message}
              </td>
            </tr>
          ))}
        />
      )}
      {notChecked.length > 0 && (
        <p className="muted">Not checked: {someOf([...new Set(notChecked.map(({ id }) => id))], 5)}.</p>
      )}
    </div>
  );
}
