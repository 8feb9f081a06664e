import { useLocation } from '@docusaurus/router';
import useIsBrowser from '@docusaurus/useIsBrowser';
import CodeBlock from '@theme/CodeBlock';
import Layout from '@theme/Layout';
import { useEffect, type ReactNode } from 'react';

export default function SourcePage({ file, text }: { file: string; text: string }): ReactNode {
  const query = new URLSearchParams(useLocation().search);
  const line = useIsBrowser() ? Number(query.get('line')) : 0;
  useEffect(() => {
    document.querySelector('.theme-code-block-highlighted-line')?.scrollIntoView({ block: 'center' });
  }, [line]);
  return (
    <Layout title={file}>
      <main className="container margin-vert--lg">
        <h1>Source</h1>
        <CodeBlock language="ts" title={file} metastring={line > 0 ? `{${line}}` : undefined} showLineNumbers>
          {text}
        </CodeBlock>
      </main>
    </Layout>
  );
}
