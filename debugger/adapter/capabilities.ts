import type { DebugProtocol } from '@vscode/debugprotocol';
import { eventTitles } from '../breakpoints/events';
import { type CheckRule, checkRules } from '../checks/rules';

export const SCANLINE_FILTER = 'scanline';

const eventFilters = [...eventTitles].map(
  ([filter, label]): DebugProtocol.ExceptionBreakpointsFilter => ({
    filter,
    label,
    // A jammed CPU does nothing more, which nobody wants to find out by waiting.
    default: filter === 'jam',
    supportsCondition: true,
    conditionDescription: 'An expression, such as frame > 100',
  }),
);

/** A header is judged before the game runs, so there is no moment to stop at. */
const checkFilters = Object.entries<CheckRule>(checkRules)
  .filter(([name]) => name !== 'rom-header')
  .map(([filter, { title, consequence }]): DebugProtocol.ExceptionBreakpointsFilter => ({
    filter,
    label: `Check: ${title}`,
    description: consequence,
    supportsCondition: true,
  }));

export const capabilities: DebugProtocol.Capabilities = {
  supportsConfigurationDoneRequest: true,
  supportsRestartRequest: true,
  supportsTerminateRequest: true,
  supportsCancelRequest: true,
  supportsConditionalBreakpoints: true,
  supportsHitConditionalBreakpoints: true,
  supportsLogPoints: true,
  supportsFunctionBreakpoints: true,
  supportsInstructionBreakpoints: true,
  supportsDataBreakpoints: true,
  supportsDataBreakpointBytes: true,
  supportsExceptionFilterOptions: true,
  supportsExceptionInfoRequest: true,
  exceptionBreakpointFilters: [
    ...eventFilters,
    {
      filter: SCANLINE_FILTER,
      label: 'Scanline',
      description: 'Stops when the beam reaches a line. Edit the condition to choose which.',
      supportsCondition: true,
      conditionDescription: "The line's number; 0 is the top of the picture",
    },
    ...checkFilters,
  ],
  supportsSteppingGranularity: true,
  supportsStepBack: true,
  supportsGotoTargetsRequest: true,
  supportsEvaluateForHovers: true,
  supportsCompletionsRequest: true,
  completionTriggerCharacters: ['.', '@', ':', '/'],
  supportsSetVariable: true,
  supportsSetExpression: true,
  supportsDisassembleRequest: true,
  supportsReadMemoryRequest: true,
  supportsWriteMemoryRequest: true,
};
