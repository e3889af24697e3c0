import { render, type VNode } from 'preact';
import { useEffect, useState } from 'preact/hooks';
import type { ReaderView } from '../../src/model/reader-messages';
import { send } from './host';
import { Preparing } from './footer';
import { LessonPage } from './lesson-page';
import { Problems } from './problems';
import './reader.css';

function Reader(): VNode {
  const [view, setView] = useState<ReaderView>();
  useEffect(() => {
    const receive = ({ data }: MessageEvent<ReaderView>): void => {
      document.title = data.kind === 'lesson' ? data.title : data.file;
      setView(data);
    };
    window.addEventListener('message', receive);
    send({ type: 'ready' });
    return () => window.removeEventListener('message', receive);
  }, []);
  if (!view) return <Preparing />;
  return view.kind === 'lesson' ? <LessonPage view={view} /> : <Problems {...view} />;
}

const root = document.getElementById('root');
if (root) render(<Reader />, root);
