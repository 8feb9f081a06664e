source: ['src/registry/packs/*.ts', src/pipelines/step-schema.ts]

server:
  command: [packdocs, serve, --data, '${scratch}', --offline]

docs: [README.md, CONTRIBUTING.md, 'docs/**/*.{md,mdx}', 'blog/**/*.{md,mdx}']
reference: generated
cookbook: cookbook

counts:
  recipes: { files: 'cookbook/**/*.md', nouns: [recipes, starters] }

live:
  # These write only under the scratch folder.
  allow: [artifact.put, repo.fetch, deck.produce, deck.critique]
