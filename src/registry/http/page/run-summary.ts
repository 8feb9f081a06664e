import type { RunSummary } from '../../pipelines/model.js';
import { badge, code, element, linkTo, timeOf, type Child } from './dom.js';

/** A run with a bad result has succeeded as far as the engine goes, but must not look it. */
export function runBadge({ status, flagged_steps }: RunSummary): HTMLElement {
  return status === 'succeeded' && flagged_steps ? badge('flagged', 'found problems') : badge(status);
}

export function causeLabel({ started_by: cause }: RunSummary): string {
  if (cause?.kind === 'github') return `GitHub ${cause.event}`;
  return cause ? { manual: 'Manual', rerun: 'Rerun', cron: 'Schedule' }[cause.kind] : '';
}

/** In words that follow "Started". */
export function causeInFull({ started_by: cause, pipeline_id }: RunSummary): Child[] {
  switch (cause?.kind) {
    case 'manual':
      return ['manually'];
    case 'rerun':
      return ['as a rerun of ', element('a', { href: linkTo(pipeline_id, cause.run_id) }, code(cause.run_id))];
    case 'cron': {
      const due = cause.scheduled_for ? [', due ', timeOf(cause.scheduled_for)] : [];
      return ['by the schedule ', code(cause.trigger_id), ...due];
    }
    case 'github': {
      const delivery = cause.delivery ? [', delivery ', code(cause.delivery)] : [];
      return [`by a GitHub ${cause.event} to the webhook `, code(cause.trigger_id), ...delivery];
    }
    default:
      return ['before causes were recorded'];
  }
}
