/**
 * The ids, each after those that it needs. It keeps its own stack, because chains can be thousands long,
 * and cuts a cycle anywhere: the resolver reports those.
 */
export function inDependencyOrder(ids: Iterable<string>, needs: (id: string) => readonly string[]): string[] {
  const order: string[] = [];
  const unseen = new Set(ids);
  const path: { id: string; rest: Iterator<string, undefined> }[] = [];
  const enter = (id: string): void => {
    if (unseen.delete(id)) path.push({ id, rest: needs(id).values() });
  };
  for (const start of unseen) {
    enter(start);
    for (let top = path.at(-1); top; top = path.at(-1)) {
      const { done, value } = top.rest.next();
      if (done) order.push(top.id);
      if (done) path.pop();
      else enter(value);
    }
  }
  return order;
}
