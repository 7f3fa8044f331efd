import { printView, rootOf, type Rendering, type Shown, type View } from '../engine/index.ts';
import { renderingInView, sessionOf, type Request } from './session.ts';

/** A result as the page shows it, read back so that positions can be turned into paths. Nothing while it is stale. */
export async function shownOf(
  request: Request,
  view: View,
): Promise<(Shown & { readonly rendering: Rendering }) | undefined> {
  const rendering = await renderingInView(request);
  const [text, root] = [printView(rendering, view, request.output), rootOf(rendering, view)];
  if (text === undefined || !root) return undefined;
  return { rendering, root, document: sessionOf(request).readers[view].read({ name: view, text }, Infinity) };
}
