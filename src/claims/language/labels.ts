import type { Side } from '../../catalog/model.js';
import { hasLetter } from './letters.js';
import { remember } from './remember.js';

/** What a heading, a column or a lead-in says of the list under it. `other` is a look-alike, such as resources. */
export interface Label {
  topic: Side | 'tools' | 'other';
  /** It says nothing else: "Optional parameters", but not "Filter parameters". */
  isPlain: boolean;
  /** "Required inputs" or "Optional inputs". */
  required?: boolean;
  /** It says that the list is only a selection. */
  isPartial: boolean;
  /** "Options" may be inputs, or the values of one. */
  isAmbiguous: boolean;
}

const TOPICS: [Label['topic'], RegExp][] = [
  [
    'input',
    /\b(?:inputs?|params?|parameters?|args|arguments?|options|request|accepts|takes|required|optional)\b|参数|输入|必需|必填|需要|可选|引数|パラメータ|入力/gi,
  ],
  ['output', /\b(?:outputs?|returns?|returned|responses?|results?)\b|返回|输出|响应|戻り値|出力/gi],
  ['tools', /\b(?:tools?|packs?|pipelines?)\b|工具|ツール|도구/gi],
  [
    'other',
    /\b(?:resources?|prompts|env|environment|variables?|config(?:uration)?s?|settings?|errors?|codes|status(?:es)?|values|flags?|events?|toolsets?|scopes?|permissions?|headers?|formats|modes|types|actions|each|per-item|files|dependencies|requirements|prerequisites|scripts|packages|modules|categories|groups|metrics|endpoints|cli|command[- ]line|dev(?:elopment|eloper)? tools?|build tools?|system tools?|required tools|(?:external|third-party|related|recommended|similar) tools)\b|资源|环境变量|提示词|配置|プロンプト|リソース|環境変数/gi,
  ],
];

const FILLER =
  /\b(?:the|a|an|it|its|this|these|those|following|tool|pack|pipeline|all|available|supported|mcp|has|have|are|is|with|and|of|fields?|schema|shape|structure|object|body|value|list|name|reference|example|sample|expected|key|main|common|additional|other|exposed|provided|json)\b|`[^`]*`/gi;
const PARTIAL =
  /\b(?:key|main|common|important|notable|some|selected|additional|other|extra|new|include[sd]?|including|such as|e\.g|among|summary|highlights?)\b|主要/i;

/** The last topic word decides, since it is the head of the phrase: "tool parameters", "output formats". */
function lastTopicIn(words: string): (typeof TOPICS)[number] | undefined {
  let [last, lastEnd] = [undefined as (typeof TOPICS)[number] | undefined, 0];
  for (const topic of TOPICS) {
    const [, pattern] = topic;
    while (pattern.test(words)) if (pattern.lastIndex >= lastEnd) [last, lastEnd] = [topic, pattern.lastIndex];
  }
  return last;
}

export const labelOf = remember((text: string): Label | undefined => {
  const words = text.length > 200 ? '' : text.replace(/`[^`]*`|\([^()]*\)/g, ' ');
  const [topic, pattern] = lastTopicIn(words) ?? [];
  if (!topic || !pattern) return undefined;
  const [isRequired, isOptional] = [/\brequired\b|必需|必填|需要/i.test(text), /\boptional\b|可选/i.test(text)];
  return {
    topic,
    isPlain: !hasLetter(words.replace(pattern, '').replace(FILLER, '')),
    required: isRequired === isOptional ? undefined : isRequired,
    isPartial: PARTIAL.test(text),
    isAmbiguous: /\boptions\W*$/i.test(words),
  };
});
