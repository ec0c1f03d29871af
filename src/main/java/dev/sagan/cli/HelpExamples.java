package dev.sagan.cli;

import java.util.List;
import picocli.CommandLine;

/** The examples at the foot of {@code --help}. Each is shown by the command that its first word names. */
final class HelpExamples {
    static final List<String> ALL = List.of(
            "init",
            "init ~/my-code --title \"Warm-up and loss\"",
            "serve --port 8080",
            "service --port 8080",
            "run plan.md --repo .",
            "run plan.md --repo ~/my-code --yes --detach",
            "plan check plan.md",
            "evidence plan.md --data results",
            "evidence sagan-12.zip",
            "new \"Does warm-up lower the loss?\" --project my-code --start",
            "approve 12",
            "revise 12 plan.md",
            "logs 12 -f --job train",
            "outputs 12 --save results",
            "promote 12 useful --note \"Holds on all five seeds\"",
            "budget 12 --max-usd 50",
            "extend 12 --minutes 90",
            "search warm-up --project my-code",
            "table experiments > experiments.csv",
            "table spend --project my-code --json",
            "project add \"Warm-up and loss\" --repo ~/my-code",
            "project set my-code --setup \"uv sync\" --check pytest",
            "secret set HF_TOKEN --project my-code",
            "completion > ~/.sagan-completion.sh");

    private static final List<String> FIRST_STEPS = List.of("demo", "init", "run plan.md --repo .", "help run");

    private HelpExamples() {}

    static void addTo(CommandLine sagan) {
        show(sagan, FIRST_STEPS);
        sagan.getSubcommands()
                .forEach((name, command) -> show(
                        command,
                        ALL.stream()
                                .filter(example -> (example + " ").startsWith(name + " "))
                                .toList()));
    }

    private static void show(CommandLine command, List<String> examples) {
        if (!examples.isEmpty()) {
            command.getCommandSpec()
                    .usageMessage()
                    .footerHeading("%nExamples:%n")
                    .footer(examples.stream()
                            .map(example -> "  sagan " + example)
                            .toArray(String[]::new));
        }
    }
}
