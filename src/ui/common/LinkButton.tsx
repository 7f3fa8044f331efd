import type { ComponentProps, ReactNode } from 'react';

export const LinkButton = ({ className, ...rest }: ComponentProps<'button'>): ReactNode => (
  <button type="button" className={className ? `link ${className}` : 'link'} {...rest} />
);
