#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { addCompareCommand } from './compare';
import { addInspectCommand } from './inspect';
import { addLintCommand } from './lint';
import { EXIT } from './output';
import { addRunCommand } from './run';
import { addServeCommand } from './serve';

// Commander's own exit code for a wrong argument is 1, which here means an unmet `expect`.
const program = new Command('kafka-lab')
  .description('A simulated Apache Kafka cluster to break, watch and connect to.')
  .version(version)
  .showHelpAfterError('(kafka-lab help COMMAND shows what it takes)')
  .exitOverride();
addRunCommand(program);
addCompareCommand(program);
addServeCommand(program);
addInspectCommand(program);
addLintCommand(program);

program.parseAsync().catch((error: unknown) => {
  if (error instanceof CommanderError) {
    process.exitCode = error.exitCode === 0 ? EXIT.ok : EXIT.badInput;
  } else {
    console.error('This is a fault in Kafka Lab, not in your input.\n', error);
    process.exitCode = EXIT.failure;
  }
});
