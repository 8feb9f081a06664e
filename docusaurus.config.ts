import type { ThemeConfig } from '@docusaurus/preset-classic';
import type { Config } from '@docusaurus/types';
import type { Options } from './plugins/preset/index.js';
import { codeTheme } from './src/site/code-theme.js';
import { rulesReference } from './src/site/rules-reference.js';
import { sourcePages, sourceUrl } from './src/site/source-pages.js';

export default async function createConfig(): Promise<Config> {
  const preset: Options = {
    docs: { beforeDefaultRemarkPlugins: [await rulesReference()], breadcrumbs: false },
    blog: {
      blogTitle: 'Ideas',
      blogDescription: 'The ideas behind packdocs.',
      blogSidebarTitle: 'Articles',
      showReadingTime: false,
      archiveBasePath: null,
    },
    pages: { path: 'src/site/pages' },
    theme: { customCss: './src/site/theme.css' },
    svgr: false,
    packdocs: { sourceUrl, launch: ['packdocs', 'serve'] },
  };

  const themeConfig: ThemeConfig = {
    blog: { sidebar: { groupByYear: false } },
    colorMode: { respectPrefersColorScheme: true },
    prism: { theme: codeTheme, additionalLanguages: ['bash', 'diff'] },
    navbar: {
      title: 'packdocs',
      logo: { alt: '', src: 'img/logo.svg', width: 26, height: 26 },
      items: [
        { type: 'docSidebar', sidebarId: 'defaultSidebar', label: 'Manual' },
        { to: '/cookbook', label: 'Cookbook' },
        { to: '/packs', label: 'Packs' },
        { to: '/blog', label: 'Ideas' },
        { to: '/health', label: 'Health' },
      ],
    },
    footer: {
      links: [
        { label: 'llms.txt', href: 'pathname:///llms.txt' },
        { label: 'catalog.json', href: 'pathname:///catalog.json' },
        { label: 'recipes.json', href: 'pathname:///recipes.json' },
      ],
      copyright: 'Built with packdocs, and checked by it.',
    },
  };

  return {
    title: 'packdocs',
    tagline: 'Docs for agent tools that fail the build when they stop being true.',
    url: process.env.SITE_URL ?? 'https://packdocs.example',
    baseUrl: process.env.SITE_BASE_URL ?? '/',
    favicon: 'img/logo.svg',
    future: { v4: { removeLegacyPostBuildHeadAttribute: true }, faster: true, experimental_vcs: false },
    markdown: { format: 'detect' },
    presets: [['./dist/plugins/preset/index.js', preset]],
    plugins: [sourcePages],
    // The generated pages are not docs, so the search finds them as pages.
    themes: [['@easyops-cn/docusaurus-search-local', { hashed: true, indexPages: true, ignoreFiles: [/^source\//] }]],
    themeConfig,
  };
}
