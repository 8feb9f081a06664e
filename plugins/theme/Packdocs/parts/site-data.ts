import { usePluginData } from '@docusaurus/useGlobalData';
import type { Section, SiteData } from '../../../views/model.js';

export const SECTION_TITLES: Record<Section, string> = {
  packs: 'Packs',
  pipelines: 'Pipelines',
  cookbook: 'Cookbook',
  health: 'Health',
};

export function useSiteData(): SiteData {
  return usePluginData('packdocs') as SiteData;
}

export function useSectionUrl(section: Section): string | undefined {
  return useSiteData().sections.find(({ id }) => id === section)?.to;
}
