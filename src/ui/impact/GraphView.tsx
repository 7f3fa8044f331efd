import Button from '@cloudscape-design/components/button';
import { Controls, Handle, MarkerType, Position, ReactFlow, type Node, type NodeProps } from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import { messageOf, VERDICT_LABELS } from '../../engine/helpers.ts';
import type { Graph, GraphNode } from '../../engine/index.ts';
import { forecasting } from '../../worker/workers.ts';
import { Choice } from '../common/Choice.tsx';
import { Waiting } from '../common/Deferred.tsx';
import { LinkButton } from '../common/LinkButton.tsx';
import { isFound, Search } from '../common/Search.tsx';
import { useAnswerFor } from '../common/useAnswer.ts';
import { currentRequest } from '../state/results.ts';
import { reveal } from '../state/view.ts';
import { enterStack } from './ImpactRow.tsx';
import { drawingOf, MAX_NODES, NODE_SIZE, zoomOf, type Drawing, type Size } from './layout.ts';
import { useForecast } from './state.ts';

const SUBJECTS = [
  ['resources', 'Resources'],
  ['stacks', 'Stacks'],
] as const;
type GraphContent = (typeof SUBJECTS)[number][0];

interface Handlers {
  readonly onOpen: (node: GraphNode) => void;
  readonly onFocus: (id: string) => void;
}
type Box = Node<{ node: GraphNode; direction: Drawing['direction'] } & Pick<Handlers, keyof Handlers>>;

function NodeBox({ data: { node, direction, onOpen, onFocus } }: NodeProps<Box>): ReactNode {
  const { id, name, type, verdict, switchedOff } = node;
  const state = verdict ? VERDICT_LABELS[verdict] : switchedOff && 'switched off';
  return (
    <div className={`graph-node ${verdict ?? ''}`} data-off={switchedOff}>
      <Handle type="source" position={direction === 'LR' ? Position.Left : Position.Top} isConnectable={false} />
      <button type="button" className="name" title={`${name} (${type})`} onClick={() => onOpen(node)}>
        <strong className="clipped">{name}</strong>
        <span className="clipped">{[state, type.replace(/^AWS::/, '')].filter(Boolean).join(' · ')}</span>
      </button>
      <Button variant="inline-icon" iconName="zoom-to-fit" ariaLabel={`Focus on ${name}`} onClick={() => onFocus(id)} />
      <Handle type="target" position={direction === 'LR' ? Position.Right : Position.Bottom} isConnectable={false} />
    </div>
  );
}

const NODE_TYPES = { box: NodeBox };

function Canvas({
  drawing,
  room,
  ...handlers
}: { readonly drawing: Drawing; readonly room: Size } & Handlers): ReactNode {
  const { nodes, edges, positions, direction, width, height } = drawing;
  const zoom = zoomOf(drawing, room);
  return (
    <ReactFlow
      // Another drawing starts fitted again, while the same one keeps the user's zoom.
      key={[room.width, room.height, direction, ...nodes.map(({ id }) => id)].join()}
      nodes={nodes.map((node): Box => ({
        id: node.id,
        type: 'box',
        ...NODE_SIZE,
        position: positions.get(node.id) ?? { x: 0, y: 0 },
        data: { node, direction, ...handlers },
      }))}
      edges={edges.map(({ from, to, kind, label }) => ({
        id: `${from} ${to} ${kind}`,
        source: from,
        target: to,
        label,
        className: kind,
        markerEnd: { type: MarkerType.ArrowClosed },
      }))}
      nodeTypes={NODE_TYPES}
      defaultViewport={{ zoom, x: (room.width - width * zoom) / 2, y: (room.height - height * zoom) / 2 }}
      minZoom={Math.min(zoom, 0.2)}
      nodesDraggable={false}
      nodesConnectable={false}
      nodesFocusable={false}
      edgesFocusable={false}
    >
      <Controls showInteractive={false} orientation="horizontal" />
    </ReactFlow>
  );
}

/** The graph, or why there is none. It is asked for again with each forecast. */
function useGraph(subject: GraphContent): Graph | string | undefined {
  const forecast = useForecast((state) => state.forecast);
  const question = useMemo(() => ({ forecast, subject }), [forecast, subject]);
  const { value } = useAnswerFor(question, async () => {
    const graph = await forecasting.graph(currentRequest(), subject).catch(messageOf);
    return { subject, graph: graph ?? 'There is no graph while the template has errors.' };
  });
  return value?.subject === subject ? value.graph : undefined;
}

function useRoom(): [Size | undefined, (element: HTMLDivElement) => () => void] {
  const [room, setRoom] = useState<Size>();
  const [watch] = useState(() => (element: HTMLDivElement) => {
    const observer = new ResizeObserver(() => setRoom({ width: element.clientWidth, height: element.clientHeight }));
    observer.observe(element);
    return () => observer.disconnect();
  });
  return [room, watch];
}

export default function GraphView(): ReactNode {
  const hasStacks = useForecast(({ stacks = [] }) => stacks.length > 1);
  const [subject, setSubject] = useState<GraphContent>('resources');
  const [{ query, focus, all }, setView] = useState<{ query: string; focus?: string; all?: boolean }>({ query: '' });
  const text = useDeferredValue(query).trim();
  const graph = useGraph(subject);
  const [room, watch] = useRoom();
  const drawing = useMemo(() => {
    if (typeof graph !== 'object' || !room?.width) return undefined;
    const isWanted = ({ id, name, type }: GraphNode): boolean => (focus ? id === focus : isFound(text, id, name, type));
    return drawingOf(graph, room, focus || text ? isWanted : undefined, all === true);
  }, [graph, room, focus, text, all]);
  const total = typeof graph === 'object' ? graph.nodes.length : 0;

  function show(next: GraphContent): void {
    setSubject(next);
    setView({ query: '' });
  }
  function open({ id, place }: GraphNode): void {
    if (subject === 'resources') return place && reveal(place);
    enterStack(id);
    show('resources');
  }
  return (
    <>
      <div className="row controls">
        {hasStacks && <Choice ariaLabel="What the graph shows" options={SUBJECTS} value={subject} onChange={show} />}
        <div className="grow finder">
          <Search label="Search the graph" query={query} onChange={(next) => setView({ query: next })} />
        </div>
        {focus && <Button onClick={() => setView({ query })}>Stop focusing</Button>}
        <span className="muted">
          {drawing?.nodes.length ?? 0} of {total} {subject}
        </span>
        {drawing && (all || drawing.nodes.length < Math.min(total, MAX_NODES)) && (
          <LinkButton onClick={() => setView({ query, focus, all: !all })}>
            {all ? 'Show what fits' : 'Show more'}
          </LinkButton>
        )}
      </div>
      <div className="graph" ref={watch}>
        {typeof graph === 'string' && <p className="placeholder">{graph}</p>}
        {graph === undefined && <Waiting>Working</Waiting>}
        {drawing?.nodes.length === 0 && <p className="placeholder muted">Nothing matches.</p>}
        {drawing && room && drawing.nodes.length > 0 && (
          <Canvas drawing={drawing} room={room} onOpen={open} onFocus={(id) => setView({ query, focus: id })} />
        )}
      </div>
    </>
  );
}
