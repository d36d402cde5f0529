import type { Command } from "commander";

export function addSecret(_program: Command): void {}
