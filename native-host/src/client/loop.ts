// The decider and the loop, for programs that bring their own browser tool.

export {};
