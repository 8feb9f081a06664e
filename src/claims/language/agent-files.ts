/** The definition of an agent, a command or a prompt, as under `.claude/agents`. */
export const AGENT_FILE = /(?:^|\/)\.\w+\/(?:agents|chatmodes|commands|prompts)\//;
