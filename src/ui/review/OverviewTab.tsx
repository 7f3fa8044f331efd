import { useState, type ReactNode } from 'react';
import { concernGroups, fieldsBehind, RETENTION_TEXTS, reviewFacts, reviewHeadline } from '../../engine/helpers.ts';
import type { Review, ReviewedResource, SharedValue } from '../../engine/index.ts';
import { AcceptButton } from '../accept/AcceptButton.tsx';
import { PlaceLink } from '../common/PlaceLink.tsx';
import { isFound, Search } from '../common/Search.tsx';
import { Table } from '../common/Table.tsx';
import { Facts } from './Facts.tsx';
import { MoreLikeIt, SettingsTable } from './groups.tsx';
import { Causes, ConcernTag, Decision, WithReview } from './parts.tsx';
import { NotCheckedTable } from './tables.tsx';

const Concerns = ({ concerns }: Pick<Review, 'concerns'>): ReactNode =>
  concerns.length > 0 && (
    <Table
      label="Concerns"
      first={10}
      columns={[['Concern', '7.6rem'], ['Resource', '24%'], ['Reason']]}
      rows={concernGroups(concerns).map(([concern, ...others], index) => (
        <tr key={index}>
          <td>
            <ConcernTag {...concern} />
          </td>
          <th scope="row">
            <PlaceLink place={concern.place}>{concern.resource}</PlaceLink>
          </th>
          <td>
            {concern.message} <Causes of={concern} count={2} />{' '}
            <AcceptButton what={{ concerns: [concern, ...others] }} />
            <MoreLikeIt others={others.map((other) => ({ ...other, text: other.message }))} />
          </td>
        </tr>
      ))}
    />
  );

function Switch({ resource }: { readonly resource: ReviewedResource }): ReactNode {
  const { state, condition } = resource;
  if (state === 'created') return null;
  const fields = fieldsBehind(resource);
  return (
    <>
      <span className={`tag ${state === 'undecided' ? 'mild' : ''}`}>
        {state === 'undecided' ? 'undecided' : 'switched off'}
      </span>{' '}
      {fields.length === 0 && condition && `by ${condition}`}
      {fields.map((field, index) => (
        <span key={field}>
          {index === 0 ? 'by ' : ', '}
          <PlaceLink field={field}>{field}</PlaceLink>
        </span>
      ))}
    </>
  );
}

function ResourceRow({ resource }: { readonly resource: ReviewedResource }): ReactNode {
  const { id, type, service, state, data, generatedBy, constructPath, place } = resource;
  return (
    <tr className={state === 'left-out' ? 'muted' : undefined}>
      <td>
        <span className="muted">{service}</span>{' '}
        {type
          .split('::')
          .slice(service === 'Custom' ? 1 : 2)
          .join('::')}
      </td>
      <th scope="row">
        <PlaceLink place={place}>{constructPath ?? id}</PlaceLink>
        {constructPath && <div className="clipped muted">{id}</div>}
      </th>
      <td>
        {data && <span className={`tag ${data === 'retained' ? 'good' : 'mild'}`}>data {RETENTION_TEXTS[data]}</span>}{' '}
        <Switch resource={resource} />{' '}
        {generatedBy && generatedBy !== id && <span className="muted">made by {generatedBy}</span>}
      </td>
    </tr>
  );
}

const isOff = ({ state }: ReviewedResource): number => Number(state === 'left-out');
const SEARCHED_FROM = 15;

function Resources({ resources }: Pick<Review, 'resources'>): ReactNode {
  const [query, setQuery] = useState('');
  const found = resources
    .filter(({ id, type, state, data, constructPath }) =>
      isFound(
        query,
        id,
        constructPath,
        type,
        state === 'left-out' ? 'switched off' : state,
        data && `data ${RETENTION_TEXTS[data]}`,
      ),
    )
    .sort((a, b) => isOff(a) - isOff(b) || a.service.localeCompare(b.service) || a.type.localeCompare(b.type));
  return (
    <>
      {(resources.length >= SEARCHED_FROM || query) && (
        <Search label="Find a resource" query={query} onChange={setQuery} />
      )}
      <Table
        label="Resources"
        columns={[['Type', '34%'], ['Resource', '33%'], ['Notes']]}
        rows={found.map((resource) => (
          <ResourceRow key={resource.id} resource={resource} />
        ))}
      />
      {found.length === 0 && query && <p className="muted">No resource fits.</p>}
    </>
  );
}

const sharedRows = (direction: string, values: readonly SharedValue[]): ReactNode[] =>
  values.map(({ name, place }, index) => (
    <tr key={direction + index}>
      <td>{direction}</td>
      <th scope="row">
        <PlaceLink place={place}>{name}</PlaceLink>
      </th>
    </tr>
  ));

const Shared = ({ imports, exports }: Pick<Review, 'imports' | 'exports'>): ReactNode =>
  imports.length + exports.length > 0 && (
    <Table
      label="Imports and exports"
      columns={[['Shared', '7.6rem'], ['Name']]}
      rows={[...sharedRows('Import', imports), ...sharedRows('Export', exports)]}
    />
  );

export default function OverviewTab(): ReactNode {
  return (
    <WithReview>
      {(review) => (
        <>
          <Decision>{reviewHeadline(review)}</Decision>
          <Facts facts={reviewFacts(review)} />
          <Concerns concerns={review.concerns} />
          <SettingsTable settings={review.settings} />
          <NotCheckedTable gaps={review.notChecked} />
          <Resources resources={review.resources} />
          <Shared imports={review.imports} exports={review.exports} />
        </>
      )}
    </WithReview>
  );
}
