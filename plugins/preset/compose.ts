import { createRequire } from 'node:module';
import { join, relative, resolve } from 'node:path';
import type { LoadContext, PluginConfig, Preset, PresetModule } from '@docusaurus/types';
import { Gate } from '../gate/gate.js';
import { pagesPlugin, publicFolder } from '../pages/plugin.js';
import { fillFrontMatter, withRemarkPlugin } from './markdown.js';
import { validateOptions, type Options } from './options.js';
import { SiteValues } from './values.js';

/** By its short name, its full name or its path. */
const CONTENT_PLUGIN = /(^|@docusaurus[/\\]plugin-)content-(docs|blog|pages)($|[/\\])/;

function loadClassic({ siteConfigPath }: LoadContext): PresetModule {
  // Resolved from the site, so that it is the site's own copy however packdocs was installed.
  return (createRequire(siteConfigPath)('@docusaurus/preset-classic') as { default: PresetModule }).default;
}

export function composePreset(context: LoadContext, { packdocs, ...classicOptions }: Options): Preset {
  const { siteConfig, siteDir } = context;
  const options = validateOptions(packdocs);
  const docs = resolve(siteDir, (classicOptions.docs && classicOptions.docs.path) || 'docs');
  const folders = { siteDir, docs, notes: resolve(siteDir, options.notes ?? join(docs, '_pack-notes')) };
  const gate = new Gate(context, options, docs);
  const source = new SiteValues(context, gate, docs);
  const withLiveValues = (plugin: PluginConfig): PluginConfig => {
    const [name, pluginOptions] = Array.isArray(plugin) ? plugin : [plugin];
    return typeof name === 'string' && CONTENT_PLUGIN.test(name)
      ? [name, withRemarkPlugin(pluginOptions, source)]
      : plugin;
  };

  // Docusaurus reads these after the presets, so one changed line reaches a site's further docs instances too.
  siteConfig.plugins = siteConfig.plugins.map(withLiveValues);
  siteConfig.markdown = {
    ...siteConfig.markdown,
    parseFrontMatter: fillFrontMatter(siteConfig.markdown.parseFrontMatter, source),
  };
  siteConfig.staticDirectories = [...siteConfig.staticDirectories, relative(siteDir, publicFolder(context))];

  const classic = loadClassic(context)(context, classicOptions);
  return {
    plugins: classic.plugins?.map(withLiveValues),
    themes: [...(classic.themes ?? []), () => pagesPlugin(context, { gate, options, folders, source })],
  };
}
