// Takes the place of rjsf's Markdown renderer. A template's text is only ever shown as text, so that is dead weight.
export const Markdown = ({ children }: { readonly children: string }): string => children;

export default Markdown;
