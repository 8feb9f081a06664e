import { expect, test } from 'vitest';
import { createProject } from '../support/project.js';
import { outcomeOf } from './outcome.js';

const docs = ['*.{md,mdx,xml,txt}'];
const root = createProject({
  'sitemap.xml': `<urlset xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">
<url><loc>https://KILN.example/a</loc><image:loc>https://cdn.example/a.png</image:loc></url>
<url><loc>
  https://kiln.example.old.example/b
</loc></url>
<url><loc>https://www.kiln.example/c</loc></url>
<!-- <url><loc>https://old.example/d</loc></url> -->
</urlset>`,
  'robots.txt': 'User-agent: *\r\nSitemap: https://old.example/sitemap.xml\r\n',
  'post.md': '---\ncanonical_url: "https://old.example/post"\n---\n\ncanonical: https://prose.example\n',
  'page.mdx': '<head>\n  <link href="https://old.example/page" rel="canonical" />\n</head>\n',
  'guide.md': `Write \`<link rel="canonical" href="https://yours.example">\`, or [ask](https://forum.example).

\`\`\`html
<link rel="canonical" href="https://yours.example">
<loc>https://yours.example</loc>
\`\`\`
`,
});

test('finds sitemap and canonical addresses on another host, and leaves examples alone', async () => {
  expect(await outcomeOf(['wrong-site-url'], root, { docs, siteUrl: 'https://kiln.example/docs/' })).toMatchObject({
    verified: 1,
    findings: [
      'page.mdx:2:15 error https://old.example/page',
      'post.md:2:17 error https://old.example/post',
      'robots.txt:2:10 error https://old.example/sitemap.xml',
      'sitemap.xml:4:3 error https://kiln.example.old.example/b',
      'sitemap.xml:6:11 warning https://www.kiln.example/c',
    ],
  });
});

test('without `siteUrl` they are unchecked', async () => {
  const { findings, verified, unchecked } = await outcomeOf(['wrong-site-url'], root, { docs });
  expect([findings.length, verified, unchecked.length]).toEqual([0, 0, 6]);
});
