import { useLocation } from '@docusaurus/router';
import { usePluginData } from '@docusaurus/useGlobalData';
import type { EditionData, Section, SectionLink, SiteData } from '../../../views/model.js';

export function useSiteData(): SiteData {
  return usePluginData('packdocs') as SiteData;
}

/** The version and the server that the open page is about. The health page is about the site as a whole. */
export function useEdition(): EditionData {
  const site = useSiteData();
  const path = `${useLocation().pathname}/`.replace(/\.html\/$/, '/').toLowerCase();
  const holdsPage = ({ to }: SectionLink): boolean => path.startsWith(`${to}/`.toLowerCase());
  return site.editions.find(({ sections }) => sections.some(holdsPage)) ?? site;
}

export function useSection(section: Section): SectionLink {
  const { sections } = useSiteData();
  return [...useEdition().sections, ...sections].find(({ id }) => id === section)!;
}
