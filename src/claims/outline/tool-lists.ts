import { headingsOf } from '../document/model.js';
import { labelOf, type Label } from '../language/labels.js';
import { clientOf } from '../names/name-index.js';
import type { NameStyle } from '../names/name-style.js';
import { hasField, type Subject } from '../names/subjects.js';
import { isCompound } from '../names/words.js';
import type { Group } from './groups.js';
import type { Lead } from './leads.js';

/** What surrounds a group. */
export interface Setting {
  style: NameStyle;
  /** Whether it stands in the entry of a tool, known or not. */
  isInEntry: boolean;
  subject?: Subject;
  /** An earlier list under the same heading was of tools, and this one may only resume it. */
  resumesList: boolean;
}

const NAME_COLUMN = /^\W*(?:(?:mcp |tool |pack )?name|id|function|method|command|名称|名前)?\W*$/i;

const ANNOUNCES_TOOLS =
  /\b(?:following|these|exposes|provides|offers|implements|registers) (?:[\w-]+ ){0,3}(?:tools|packs)\b[^.]*:\s*$/i;

/** The nearest words that say what the group lists. A heading further up counts only through titles that are silent. */
function topicOf(group: Group): { label?: Label; isNear: boolean; isPlain: boolean } {
  const { form, block } = group;
  const captions = group.captions();
  const [header] = captions;
  // Under "Tools", a column of categories or permissions is still no column of tools.
  if (form === 'column' && !NAME_COLUMN.test(header!)) {
    const label = labelOf(header!);
    return {
      label: label?.isPlain === false && label.topic === 'tools' ? undefined : label,
      isNear: true,
      isPlain: true,
    };
  }
  const titles = headingsOf(block).map(({ passage }) => passage.text);
  const labels = [...captions, ...titles].map(labelOf);
  const nearest = labels.findIndex(Boolean);
  const isPlain = labels.slice(0, captions.length + 1).some((label) => label?.topic === 'tools' && label.isPlain);
  return {
    label: labels[nearest],
    isNear: nearest <= captions.length,
    isPlain: isPlain || ANNOUNCES_TOOLS.test(captions.at(-1) ?? ''),
  };
}

/** An everyday word is a name only if nothing suggests that it is a field or a value. */
function isKnownName(lead: Lead, { subject }: Setting, label: Label | undefined): boolean {
  if (!lead.resolution) return false;
  if (subject && (hasField(subject.input, lead.text) || hasField(subject.output, lead.text))) return false;
  if (isCompound(lead.text) && lead.resolution.spelling !== 'shorthand') return true;
  return label === undefined || label.topic === 'tools';
}

const isSetAlike = (a: Lead, b: Lead): boolean =>
  a.isCode === b.isCode && a.isMarked === b.isMarked && a.followsTitle === b.followsTitle;

function mayBeUnknownName(lead: Lead, known: Lead[], { style }: Setting): boolean {
  const { text, isCode } = lead;
  if (lead.resolution) return false;
  if (text.includes('_') && style.isRespelling(text)) return true;
  if (!isCompound(text)) {
    // One word is a name only where it is set just as its neighbours are.
    const hasTwin = known.some((other) => isSetAlike(lead, other));
    return /^[a-z]+$/.test(text) && !lead.followsTitle && (known.length > 0 ? hasTwin : isCode);
  }
  if (style.isWrittenAlike(text) && /^[a-z]/.test(text))
    return isCode || !text.includes('-') || known.some((other) => !other.isCode);
  return (isCode && !text.includes('.')) || /^[a-z\d]+(?:_+[a-z\d]+)+$/.test(text) || clientOf(text) !== undefined;
}

const isUnmistakable = ({ text, resolution }: Lead): boolean =>
  isCompound(text) && resolution!.spelling !== 'shorthand';

/** With no true name in it, a list is known only by the words above it, and by the look of its names. */
function isWhollyStale(group: Group, unknown: Lead[], isAnnounced: boolean, { style }: Setting): boolean {
  const fits = ({ text }: Lead): boolean =>
    isAnnounced ? text.includes('_') || style.isWrittenAlike(text) : isCompound(text) && style.isRelated(text);
  return group.form !== 'lines' && unknown.filter(fits).length * 2 > group.members.length;
}

/** True names among its members show what a list is, the more so the more it looks like something else. */
function isMostlyNames(group: Group, known: Lead[], unknown: Lead[], isLookAlike: boolean): boolean {
  const exact = known.filter(({ text, resolution }) => resolution!.spelling !== 'shorthand' || isCompound(text));
  if (exact.length < 2 && (isLookAlike || !exact.some(isUnmistakable))) return false;
  // Headings and paragraphs stand among others of every kind; items and cells do not.
  const isMixed = group.form !== 'items' && group.form !== 'column';
  const all = isMixed
    ? known.length + unknown.length
    : Math.max(known.length + unknown.length, group.members.length / 1.5);
  return known.length / all >= (isLookAlike ? 0.7 : 0.4);
}

/** The leads of a group that name tools, rightly or wrongly; none for a list of something else. */
export function toolNamesOf(group: Group, setting: Setting): Lead[] {
  const leads = group.members
    .flatMap((member) => member.leads)
    .filter(
      ({ text, resolution }) => resolution ?? (setting.style.isPlausible(text) && !setting.style.isSchemaTerm(text)),
    );
  if (leads.length === 0) return [];
  const { style, isInEntry } = setting;
  const { label, isNear, isPlain } = topicOf(group);
  const isUnderTools = label?.topic === 'tools' && !isInEntry;
  const isAnnounced = isUnderTools && isNear && isPlain;
  const isAmongNames = leads.filter((lead) => lead.resolution && isUnmistakable(lead)).length >= 2;
  const known = leads.filter((lead) => isKnownName(lead, setting, isAmongNames ? undefined : label));
  const samples = known.slice(0, 20);
  const unknown = leads.filter((lead) => mayBeUnknownName(lead, samples, setting));
  if (known.length === 0) {
    const named = unknown.filter((lead) => !lead.followsTitle || group.form === 'headings');
    return (isUnderTools || (setting.resumesList && label?.topic !== 'other')) &&
      isWhollyStale(group, named, isAnnounced, setting)
      ? named
      : [];
  }

  const sure = known.filter(isUnmistakable);
  const related = unknown.filter(({ text }) => isCompound(text) && style.isRelated(text));
  if (group.form === 'lines') {
    // A line that is indented further holds the arguments of the one above.
    const indents = new Set(sure.map(({ indent }) => indent));
    const peers = unknown.filter(({ indent }) => indents.has(indent));
    return sure.length >= Math.max(2, peers.length)
      ? [...sure, ...related.filter(({ indent }) => indents.has(indent))]
      : sure;
  }
  const isLookAlike = label !== undefined && label.topic !== 'tools' && isNear;
  if (isAnnounced || isMostlyNames(group, known, unknown, isLookAlike)) {
    // The fewer the true names, the more a false one must resemble them.
    const resembles = ({ text }: Lead): boolean =>
      (known.length > 4 || !style.soundsLikeField(text)) &&
      (style.isWrittenAlike(text) || (known.length > 2 && isCompound(text)));
    return [...known, ...(isAnnounced ? unknown : unknown.filter(resembles))];
  }
  const twins = related.filter((lead) => sure.slice(0, 20).some((other) => isSetAlike(lead, other)));
  if (twins.length > 0 && group.form !== 'paragraphs' && (isUnderTools || twins.length <= sure.length))
    return [...known, ...twins];
  return known.filter(
    (lead) => isUnmistakable(lead) || (group.form === 'headings' && lead.resolution!.spelling === 'exact'),
  );
}
