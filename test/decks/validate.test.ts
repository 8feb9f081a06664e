import { describe, expect, test } from 'vitest';
import { validateDeck } from '../../src/decks/validate.js';
import { slidesOf } from './support.js';

const grammar = {
  allowed: ['title', 'agenda', 'bullets', 'code', 'table', 'quote', 'closing'],
  required: ['title', 'closing'],
  leastVariety: 4,
  longestRun: 3,
};
const validate = (html) => validateDeck(html, grammar);

test('a sound deck has nothing to report', () => {
  expect(validate(slidesOf())).toEqual({ ok: true, slides: 8, errors: [], warnings: [] });
});

test('too few slides, an absent kind and a kind not allowed are errors', () => {
  const { ok, errors } = validate(`${slidesOf(['title', 'bullets', 'code', 'meme'])}`);
  expect(ok).toBe(false);
  expect(errors).toEqual([
    'The deck has 4 slides, fewer than 5. A slide is a <section class="slide" data-type="…">.',
    'No slide is of the required kind "closing".',
    'Slide 4 is of the kind "meme", which is not allowed. The kinds: title, agenda, bullets, code, table, quote, closing.',
  ]);
});

test('length, variety and runs are warnings', () => {
  expect(validate(slidesOf(['title', 'code', 'code', 'code', 'code', 'closing']))).toMatchObject({
    ok: true,
    warnings: [
      'The deck has 6 slides, outside the usual 8 to 15.',
      'The deck has little variety: 3 kinds of slide, not 4.',
      'Slides 2 to 5 are a run of "code". The longest allowed is 3.',
    ],
  });
  expect(validate(slidesOf() + slidesOf()).warnings).toEqual(['The deck has 16 slides, outside the usual 8 to 15.']);
});

test('slides are counted as a browser sees them', () => {
  const one = slidesOf(['code']);
  const decoys = `<!-- ${one} --><template>${one}</template><script>'${one}'</script><section class="slides"></section>`;
  expect(validate(`${decoys}<SECTION data-type=title class='dark slide'>`).slides).toBe(1);
});

test('nesting past the limit is an error, not a hang', () => {
  expect(validate('<div>'.repeat(100_000)).errors).toEqual(['The HTML nests deeper than the limit of 200 levels.']);
});

describe('external references', () => {
  const AWAY = 'https://cdn.example/a';

  test.for([
    `<img src="${AWAY}">`,
    '<img src="//cdn.example/a">',
    '<img src="kiln.png">',
    '<img src="&#104;ttps://cdn.example/a">',
    `<img srcset="data:image/png;base64,AA 1x, ${AWAY} 2x">`,
    `<LINK rel=stylesheet HREF=${AWAY}>`,
    `<a href="${AWAY}">more</a>`,
    `<video poster="${AWAY}"></video>`,
    `<object data="${AWAY}"></object>`,
    `<svg><use xlink:href="${AWAY}#a"/></svg>`,
    `<svg><rect fill="url(${AWAY}#a)"/></svg>`,
    `<meta http-equiv="Refresh" content="0; url=${AWAY}">`,
    `<iframe srcdoc="<img src='${AWAY}'>"></iframe>`,
    `<template><img src="${AWAY}"></template>`,
    `<noscript><img src="${AWAY}"></noscript>`,
    `<p style="background: URL( '${AWAY}' )">`,
    `<style>@import "${AWAY}";</style>`,
    `<style>@font-face { src: local("Clay"), url(${AWAY}) format("woff2") }</style>`,
    `<style>@media print { p { --picture: image-set("${AWAY}" 1x) } }</style>`,
    `<style>p { background: u\\72l(${AWAY}) }</style>`,
    `<script>import { show } from './show.js'</script>`,
    `<script>fetch('${AWAY}')</script>`,
  ])('finds %s', (markup) => {
    expect(validate(slidesOf() + markup).errors).toEqual([
      expect.stringMatching(/on line 8 has an external reference/),
    ]);
  });

  test.for([
    `<p>Open ${AWAY}, or <code>url(${AWAY})</code> and &lt;img src="${AWAY}"&gt;.</p>`,
    `<!-- <img src="${AWAY}"> -->`,
    '<a href="#3">back</a><img src="data:image/png;base64,AA" srcset="data:image/png;base64,AA 2x">',
    '<svg xmlns="http://www.w3.org/2000/svg"><rect fill="url(#glow)"/></svg>',
    `<style>/* url(${AWAY}) */ @namespace url(http://www.w3.org/1999/xhtml); p::after { content: "url(${AWAY})" }</style>`,
    `<script>document.createElementNS('http://www.w3.org/2000/svg', 'g')</script>`,
  ])('passes %s', (markup) => {
    expect(validate(slidesOf() + markup).errors).toEqual([]);
  });
});
