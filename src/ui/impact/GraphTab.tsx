import Button from '@cloudscape-design/components/button';
import { Controls, Handle, MarkerType, Position, ReactFlow, type Node, type NodeProps } from '@xyflow/react';
import '@xyflow/react/dist/style.css';
import { useDeferredValue, useMemo, useState, type ReactNode } from 'react';
import type { GraphNode } from '../../engine/impact/model.ts';
import { VERDICT_LABELS } from '../../engine/impact/words.ts';
import { Waiting } from '../common/Deferred.tsx';
import { isFound, Search } from '../common/Search.tsx';
import { useAnalysis } from '../state/analysis.ts';
import { reveal } from '../state/view.ts';
import { NODE_SIZE, partOf, positionsOf } from './layout.ts';
import './impact.css';

type ResourceNode = Node<{ resource: GraphNode; onFocus: (id: string) => void }>;

function Resource({ data: { resource, onFocus } }: NodeProps<ResourceNode>): ReactNode {
  const { id, type, verdict, switchedOff, place } = resource;
  const state = verdict ? VERDICT_LABELS[verdict] : switchedOff && 'switched off';
  return (
    <div className={`graph-node ${verdict ?? ''}`} data-off={switchedOff}>
      <Handle type="source" position={Position.Left} isConnectable={false} />
      <button type="button" className="name" title={`${id} (${type})`} onClick={() => place && reveal(place)}>
        <strong className="clipped">{id}</strong>
        <span className="clipped">{[state, type.replace(/^AWS::/, '')].filter(Boolean).join(' · ')}</span>
      </button>
      <Button variant="inline-icon" iconName="zoom-to-fit" ariaLabel={`Focus on ${id}`} onClick={() => onFocus(id)} />
      <Handle type="target" position={Position.Right} isConnectable={false} />
    </div>
  );
}

const NODE_TYPES = { resource: Resource };

export default function GraphTab(): ReactNode {
  const graph = useAnalysis((state) => state.graph);
  const failure = useAnalysis(({ forecastFailure }) => forecastFailure);
  const [query, setQuery] = useState('');
  const [focus, setFocus] = useState<string>();
  const text = useDeferredValue(query).trim();
  const drawn = useMemo(() => {
    if (!graph) return undefined;
    const isWanted = ({ id, type }: GraphNode): boolean => (focus ? id === focus : isFound(text, id, type));
    const part = partOf(graph, focus || text ? isWanted : undefined);
    const positions = positionsOf(part);
    const nodes = part.nodes.map((resource): ResourceNode => ({
      id: resource.id,
      type: 'resource',
      ...NODE_SIZE,
      position: positions.get(resource.id) ?? { x: 0, y: 0 },
      data: { resource, onFocus: setFocus },
    }));
    const edges = part.edges.map(({ from, to, kind }) => ({
      id: `${from} ${to} ${kind}`,
      source: from,
      target: to,
      className: kind,
      markerEnd: { type: MarkerType.ArrowClosed },
    }));
    return { nodes, edges };
  }, [graph, focus, text]);
  if (!graph || !drawn) return failure ? <p className="placeholder">{failure}</p> : <Waiting>Working</Waiting>;
  function search(next: string): void {
    setFocus(undefined);
    setQuery(next);
  }
  return (
    <>
      <div className="row bar">
        <div className="grow">
          <Search label="Search the graph" query={query} onChange={search} />
        </div>
        {focus && <Button onClick={() => setFocus(undefined)}>Stop focusing</Button>}
        <span className="muted">
          {drawn.nodes.length} of {graph.nodes.length} resources
        </span>
      </div>
      <div className="graph">
        <ReactFlow
          key={`${focus} ${text}`}
          {...drawn}
          nodeTypes={NODE_TYPES}
          fitView
          fitViewOptions={{ maxZoom: 1, minZoom: 0.6 }}
          minZoom={0.1}
          nodesDraggable={false}
          nodesConnectable={false}
          nodesFocusable={false}
          edgesFocusable={false}
        >
          <Controls showInteractive={false} />
        </ReactFlow>
      </div>
    </>
  );
}
