package dev.sagan.cli;

import dev.sagan.platform.Refusal;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Unmatched;

/** Refuses a command that is not built, whatever its arguments. */
@Command(hidden = true, description = "Not supported by this version.")
final class UnbuiltCommand extends Subcommand {
    static final List<String> NAMES = List.of("backup", "restore");

    @Unmatched
    List<String> arguments = new ArrayList<>();

    @Override
    void run() {
        throw Refusal.invalid("not_supported", "The " + spec.name() + " command is not supported by this version.");
    }
}
