import type { SiteUrlClaim } from '../claims/readers/site-urls.js';
import { drifted, unchecked, verified, type Verdict } from '../verdicts/model.js';
import type { DocRule } from './rule.js';

const RULE = 'wrong-site-url';

const withoutWww = (host: string): string => host.replace(/^www\./, '');

function judgeAddress({ form, token: { text: token, span } }: SiteUrlClaim, siteUrl: string | undefined): Verdict {
  if (!siteUrl) return unchecked({ rule: RULE, ...span, token, reason: 'The config has no "siteUrl".' });
  if (!URL.canParse(token)) return unchecked({ rule: RULE, ...span, token, reason: 'This is not a valid address.' });
  const [found, truth] = [new URL(token).hostname, new URL(siteUrl).hostname];
  if (found === truth) return verified(RULE);
  const severity = withoutWww(found) === withoutWww(truth) ? 'warning' : 'error';
  const message = `This ${form} address is on ${found}, but the site is on ${truth}.`;
  return drifted({ rule: RULE, severity, ...span, subject: '', token, message, truth });
}

const config = { siteUrl: 'https://kiln.example', docs: ['README.md', 'sitemap.xml'] };

export const wrongSiteUrl: DocRule = {
  id: RULE,
  severity: 'error',
  summary: 'A sitemap or canonical address is on another domain than the site.',
  explanation: `After a site moves, such an address sends search engines to the old domain. The rule reads \`<loc>\` in a
sitemap, \`Sitemap:\` in robots.txt, \`<link rel="canonical">\`, and \`canonical\` or \`canonical_url\` in front matter.
List a sitemap or robots.txt under \`docs\` to have it read.

Ordinary links and addresses in code are left alone. A difference of only \`www.\` is a warning. Without \`siteUrl\`, the
addresses are unchecked.`,
  examples: [
    {
      title: 'A sitemap from before the move',
      config,
      files: { 'sitemap.xml': '<urlset>\n  <url><loc>https://pottery.example/docs/</loc></url>\n</urlset>\n' },
      messages: ['This sitemap address is on pottery.example, but the site is on kiln.example.'],
    },
    {
      title: 'A right canonical address, and a link to another site',
      config,
      files: {
        'README.md': '---\ncanonical_url: https://kiln.example/\n---\n\nSee [the shop](https://clay.example).\n',
      },
      messages: [],
    },
  ],
  judgeDocs: ({ claims, config }) => claims('site-url').map((claim) => judgeAddress(claim, config.siteUrl)),
};
