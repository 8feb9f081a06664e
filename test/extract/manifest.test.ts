import { expect, test } from 'vitest';
import { readManifest } from '../../src/extract/builds/manifest.js';

test.each([
  ['package.json', '{ "author": { "name": "A" }, "name": "kiln", "devDependencies": { "clay": "1" } }'],
  ['pyproject.toml', '[[tool.uv.index]]\nname = "own"\n[project]\nname = "kiln"\ndependencies = ["clay[wet]>=2"]'],
  ['pyproject.toml', '[tool.poetry]\nname = "kiln"\n[tool.poetry.dependencies]\nclay = "1"\n# glaze = "1"'],
  ['Cargo.toml', '[[bin]]\nname = "fire"\n[package]\nname = "kiln"\n[dependencies.clay]\npath = "../glaze"'],
  [
    'pom.xml',
    `<?xml version="1.0"?><project><parent><artifactId>studio</artifactId></parent><artifactId><![CDATA[kiln]]></artifactId>
     <dependencies><dependency><artifactId>clay</artifactId></dependency>
     <!-- <dependency><artifactId>glaze</artifactId></dependency> --></dependencies></project>`,
  ],
  ['kiln.csproj', '<Project><ItemGroup><ProjectReference Include="..\\Wet\\clay.csproj" /></ItemGroup></Project>'],
])('%s gives its own name and its dependencies', (file, text) => {
  expect(readManifest(file, text)).toEqual({ name: 'kiln', dependencies: ['clay'] });
});

test.each([
  ['package.json', '[{'],
  ['Cargo.toml', '[package'],
  ['pom.xml', `</a>${'<a>'.repeat(5000)}`],
])('a broken %s states nothing', (file, text) => {
  expect(readManifest(file, text)).toEqual({ dependencies: [] });
});
