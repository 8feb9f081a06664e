import type { Definition } from '../define.js';
import { artifactGet, artifactList, artifactPut, artifactVerifyManifest } from './artifact.js';
import { contentGround, contentVerifyGrounded } from './content.js';
import { deckCritique, deckProduce, deckValidate } from './deck.js';
import { docsCheck, docsRead, docsSearch } from './docs.js';
import {
  pipelineCancel,
  pipelineRerun,
  pipelineRun,
  pipelineRunList,
  pipelineRunStatus,
  pipelineVerifyCompleted,
} from './pipeline-runs.js';
import { pipelineTriggerCreate, pipelineTriggerDelete, pipelineTriggerList } from './pipeline-triggers.js';
import { pipelineCreate, pipelineDelete, pipelineGet, pipelineList } from './pipeline.js';
import { fsRead, repoFetch, repoVerifyClone } from './repo.js';

/** All that the server offers, in the order in which it lists them. */
export const DEFINITIONS: Definition[] = [
  artifactPut,
  artifactGet,
  artifactList,
  artifactVerifyManifest,
  docsSearch,
  docsRead,
  docsCheck,
  contentGround,
  contentVerifyGrounded,
  repoFetch,
  fsRead,
  repoVerifyClone,
  deckProduce,
  deckCritique,
  deckValidate,
  pipelineVerifyCompleted,
  pipelineCreate,
  pipelineList,
  pipelineGet,
  pipelineDelete,
  pipelineRun,
  pipelineRunStatus,
  pipelineRerun,
  pipelineCancel,
  pipelineRunList,
  pipelineTriggerCreate,
  pipelineTriggerList,
  pipelineTriggerDelete,
];
