import { clientOf, prefixOf } from '../names/name-index.js';
import type { NameStyle } from '../names/name-style.js';
import { hasChoice, hasField, type Subject } from '../names/subjects.js';
import { isCompound } from '../names/words.js';
import type { Group } from './groups.js';
import type { Lead } from './leads.js';
import { hasOwnTitle, isPromisedList, topicOf } from './topic.js';

/** What surrounds a group. */
interface Setting {
  style: NameStyle;
  /** Whether it stands in the entry of a tool, known or not. */
  isInEntry: boolean;
  subject?: Subject;
  /** An earlier list under the same heading was of tools, and this one may only resume it. */
  resumesList: boolean;
}

/** The leads of a group, sorted, and what the words above it suggest. */
interface Reading {
  style: NameStyle;
  group: Group;
  known: Lead[];
  unknown: Lead[];
  /** `announced`: tools are said to follow. `likely`: it stands somewhere under such words. */
  outlook: 'announced' | 'likely' | 'open' | 'look-alike';
}

/** A lead is compared with this many true names at most, which keeps a huge table linear. */
const SAMPLES = 20;

/** A true name that cannot be an everyday word. */
const isUnmistakable = ({ text, resolution }: Lead): boolean =>
  resolution !== undefined && resolution.spelling !== 'shorthand' && isCompound(text);

function isSetLike(lead: Lead, others: Lead[]): boolean {
  const isAlike = ({ isCode, isMarked, followsTitle }: Lead): boolean =>
    isCode === lead.isCode && isMarked === lead.isMarked && followsTitle === lead.followsTitle;
  return others.slice(0, SAMPLES).some(isAlike);
}

function mayBeUnknownName(lead: Lead, known: Lead[], style: NameStyle): boolean {
  const { text, isCode, followsTitle, opensSentence } = lead;
  if ((text.includes('_') && style.isRespelling(text)) || style.isMethodName(text)) return true;
  // One word is a name only where it stands apart, and is set just as its neighbours are.
  if (!isCompound(text)) {
    if (!lead.isMarked && !style.isWrittenAlike(text)) return false;
    return (
      /^[a-z]+$/.test(text) && !followsTitle && !opensSentence && (known.length > 0 ? isSetLike(lead, known) : isCode)
    );
  }
  // With no backticks, "read-only" is English.
  if (style.isWrittenAlike(text) && /^[a-z]/.test(text)) return isCode || !text.includes('-') || isSetLike(lead, known);
  return (isCode && !text.includes('.')) || /^[a-z\d]+(?:_+[a-z\d]+)+$/.test(text) || clientOf(text) !== undefined;
}

function readingOf(group: Group, leads: Lead[], setting: Setting): Reading {
  const { style, subject, isInEntry } = setting;
  const topic = topicOf(group);
  const isOfOthers = topic.name !== undefined && topic.name !== 'tools';
  // An everyday word is a name only if nothing suggests that it is a field or a value.
  const takesWords = !isOfOthers || leads.filter(isUnmistakable).length >= 2;
  const isField = ({ text }: Lead): boolean =>
    subject !== undefined &&
    (hasField(subject.input, text) || hasField(subject.output, text) || hasChoice(subject, text));
  const known = leads.filter((lead) => lead.resolution && !isField(lead) && (takesWords || isUnmistakable(lead)));
  const unknown = leads.filter((lead) => !lead.resolution && mayBeUnknownName(lead, known, style));

  let outlook: Reading['outlook'] = isOfOthers && topic.isNear ? 'look-alike' : 'open';
  if (setting.resumesList && topic.name !== 'other') outlook = 'likely';
  if (topic.name === 'tools' && !isInEntry) outlook = topic.announcesTools ? 'announced' : 'likely';
  return { style, group, known, unknown, outlook };
}

function mayBeStaleList(group: Group, { isInEntry, resumesList }: Setting): boolean {
  if (group.form === 'lines' || !group.members.some(({ leads }) => leads.length > 0)) return false;
  return resumesList || (!isInEntry && topicOf(group).name === 'tools');
}

/** With no true name in it, a list is known only by the words above it, and by the look of its names. */
function namesOfStaleList({ group, unknown, outlook, style }: Reading): Lead[] {
  if (group.form === 'lines' || (outlook !== 'announced' && outlook !== 'likely')) return [];
  const leads = unknown.filter(({ followsTitle }) => !followsTitle || group.form === 'headings');
  const fits = ({ text }: Lead): boolean =>
    style.isMethodName(text) ||
    (outlook === 'announced'
      ? text.includes('_') || style.isWrittenAlike(text)
      : isCompound(text) && style.isRelated(text) && (!style.prefixesEveryName || prefixOf(text) !== undefined));
  return leads.filter(fits).length * 2 > group.members.length ? leads : [];
}

/** Among lines of code, one with another margin holds arguments, or is of another list. */
function namesOfLines({ known, unknown, style }: Reading): Lead[] {
  const sure = known.filter(isUnmistakable);
  const margins = new Set(sure.map(({ margin }) => margin));
  const peers = unknown.filter(({ margin }) => margins.has(margin));
  if (sure.length < Math.max(2, peers.length)) return sure;
  return [...sure, ...peers.filter(({ text }) => isCompound(text) && style.isRelated(text))];
}

/** True names among its members show what a list is. The more it looks like something else, the more it takes. */
function isMostlyNames({ group, known, unknown, outlook }: Reading): boolean {
  const telling = known.filter(({ text, resolution }) => resolution!.spelling !== 'shorthand' || isCompound(text));
  if (telling.length < 2 && (outlook === 'look-alike' || !telling.some(isUnmistakable))) return false;
  // Headings and paragraphs stand among others of every kind. Items and cells with no name count against a list.
  const isUniform = group.form === 'items' || group.form === 'column';
  const size = Math.max(known.length + unknown.length, isUniform ? (group.members.length * 2) / 3 : 0);
  return known.length / size >= (outlook === 'look-alike' ? 0.7 : 0.4);
}

/** The fewer the true names, the more a false one must resemble them. */
function resemblesNames({ text, opensSentence }: Lead, { known, style }: Reading): boolean {
  if (known.length <= 4 && style.soundsLikeField(text)) return false;
  const isClass = /^[A-Z]/.test(text) && !style.isMethodName(text);
  return style.isWrittenAlike(text) || (known.length > 2 && isCompound(text) && !opensSentence && !isClass);
}

/** In a list of mixed things, only the true names and their close kin are names. */
function namesAmongOthers({ group, known, unknown, outlook, style }: Reading): Lead[] {
  const sure = known.filter(isUnmistakable);
  const kin = unknown.filter((lead) => isCompound(lead.text) && style.isRelated(lead.text) && isSetLike(lead, sure));
  const takesKin = group.form !== 'paragraphs' && (outlook === 'likely' || kin.length <= sure.length);
  if (kin.length > 0 && takesKin) return [...known, ...kin];
  const isInFull = ({ resolution }: Lead): boolean =>
    resolution!.spelling !== 'shorthand' || resolution!.subject.kind === 'pipeline';
  const takesWords = group.form === 'headings' || (outlook === 'likely' && known.length === group.members.length);
  return takesWords ? known.filter(isInFull) : sure;
}

interface ToolNames {
  toolNames: Lead[];
  isToolList: boolean;
}

const NONE: ToolNames = { toolNames: [], isToolList: false };

/** Where tools were merged into one, their names live on as the values of its input. An input has a note in brackets. */
function promisedNames({ members }: Group, style: NameStyle): Lead[] {
  const leads = members.flatMap(({ passage, leads: [lead] }) => {
    const isName = lead?.isCode && !lead.followsTitle && !lead.opensSentence && style.isPlausible(lead.text);
    return isName && !style.isFieldName(lead.text) && !/^` ?\(/.test(passage.after(lead.end, 3)) ? [lead] : [];
  });
  return leads.length === members.length ? leads : [];
}

/** The leads of a group that name tools, rightly or wrongly; none for a list of something else. */
export function toolNamesOf(group: Group, setting: Setting): ToolNames {
  const { style } = setting;
  const mayBeName = ({ text, resolution }: Lead): boolean =>
    resolution !== undefined || (style.isPlausible(text) && !style.isSchemaTerm(text));
  const hasTrueName = group.members.some(({ leads }) => leads.some(({ resolution }) => resolution));
  const promised = !hasTrueName && !setting.isInEntry && isPromisedList(group) ? promisedNames(group, style) : [];
  if (promised.length > 0) return { toolNames: promised, isToolList: true };
  if (!hasTrueName && !mayBeStaleList(group, setting)) return NONE;

  const leads = group.members.flatMap((member) => member.leads.filter(mayBeName));
  if (leads.length === 0) return NONE;
  const reading = readingOf(group, leads, setting);
  const { known, unknown, outlook } = reading;
  const isAnnounced = outlook === 'announced';
  if (known.length === 0)
    return {
      toolNames: namesOfStaleList(reading),
      isToolList: isAnnounced && group.form !== 'headings' && !group.block.item,
    };
  if (group.form === 'lines') return { toolNames: namesOfLines(reading), isToolList: false };
  if (isAnnounced) return { toolNames: [...known, ...unknown], isToolList: true };
  if (isMostlyNames(reading))
    return {
      toolNames: [...known, ...unknown.filter((lead) => resemblesNames(lead, reading))],
      isToolList: !group.isLaterColumn && !hasOwnTitle(group),
    };
  return group.isLaterColumn ? NONE : { toolNames: namesAmongOthers(reading), isToolList: false };
}
