package dev.sagan.cli;

import picocli.AutoComplete;
import picocli.CommandLine.Command;

@Command(name = "completion", description = "Print a script that completes commands and options in bash and zsh.")
final class CompletionCommand extends Subcommand {
    private record Completion(String script) {}

    @Override
    void run() {
        String script = AutoComplete.bash(spec.root().name(), spec.root().commandLine());
        output().result(new Completion(script), script);
    }
}
