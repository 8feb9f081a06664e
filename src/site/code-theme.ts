const color = (token: string, types: string[]): { types: string[]; style: { color: string } } => ({
  types,
  style: { color: `var(--packdocs-${token})` },
});

/** Gives the manual's code the colours of the generated pages, in both colour modes. */
export const codeTheme = {
  plain: { color: 'var(--ifm-font-color-base)', backgroundColor: 'var(--packdocs-surface)' },
  styles: [
    color('muted', ['comment', 'punctuation']),
    color('key', ['keyword', 'property', 'atrule', 'tag', 'title']),
    color('string', ['string', 'inserted']),
    color('literal', ['number', 'boolean', 'variable', 'regex']),
    color('drifted', ['deleted']),
  ],
};
