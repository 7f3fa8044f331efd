import type { ReactNode } from 'react';
import { Dialog } from '../common/Dialog.tsx';
import { useCatalog } from '../state/catalog.ts';
import { CatalogList } from './CatalogList.tsx';

export default function CatalogDialog(): ReactNode {
  const catalog = useCatalog((state) => state.catalog);
  return <Dialog title={catalog?.title ?? 'Catalog'}>{catalog && <CatalogList catalog={catalog} />}</Dialog>;
}
