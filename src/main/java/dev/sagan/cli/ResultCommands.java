package dev.sagan.cli;

import picocli.CommandLine.Command;

@Command(
        name = "result",
        description = "Work on a clean result.",
        subcommands = {
            WriteUpCommands.Check.class,
            WriteUpCommands.Source.class,
            WriteUpCommands.Placeholders.class,
            WriteUpCommands.Waive.class,
            PublishingCommands.Upload.class,
            PublishingCommands.Diff.class,
            PublishingCommands.Retract.class,
            PublishingCommands.ListCitations.class,
            PublishingCommands.Export.class
        })
final class ResultCommands {}
