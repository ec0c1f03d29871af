package dev.sagan.plans;

import java.util.Optional;
import java.util.regex.Pattern;

/** Reads a job's command, and objects wherever YAML or an editor would make the shell run something other than what was meant. */
final class Commands {
    private static final String USE_LITERAL = "Write `command: |` and put the command on the lines below, indented.";
    private static final Pattern QUOTED_OR_ESCAPED = Pattern.compile("\\\\.|'[^']*+'|\"(?:[^\"\\\\]++|\\\\.)*+\"");

    private Commands() {}

    static Optional<String> read(Value value) {
        return value.text()
                .flatMap(command -> objection(value, command)
                        .map(value::<String>refuse)
                        .orElseGet(() -> {
                            if (command.matches("(?s).*[“”‘’].*")) {
                                value.warning(
                                        "The command holds curly quotes, which a shell does not read as quotes. To quote, retype them.");
                            }
                            if (value.isUnquoted() && value.written().contains("\n")) {
                                value.warning("YAML joins the lines of this command into one. To keep them apart: "
                                        + USE_LITERAL);
                            }
                            return Optional.of(command);
                        }));
    }

    private static Optional<String> objection(Value value, String command) {
        String written = value.written();
        if (written.chars().anyMatch(character -> Value.HARD_SPACES.indexOf(character) >= 0)) {
            return Optional.of(
                    "The command holds a non-breaking space, which a shell does not read as a space. Retype its spaces.");
        }
        if (written.matches("(?s)[“”‘’].*")) {
            return Optional.of("The command is in curly quotes. Remove them or use straight quotes.");
        }
        if (!written.matches("(?s)[|\"&].*")
                && Pattern.compile("\\\\\\h*\n").matcher(written).find()) {
            return Optional.of(
                    "YAML joins the lines of this command, which breaks the `\\` at a line's end. " + USE_LITERAL);
        }
        boolean cutInsideQuotes = value.isUnquoted()
                && value.restOfLine().stripLeading().startsWith("#")
                && QUOTED_OR_ESCAPED.matcher(command).replaceAll("").matches("(?s).*['\"].*");
        return cutInsideQuotes
                ? Optional.of("YAML reads ` #` as a comment, which cuts this command short. " + USE_LITERAL)
                : Optional.empty();
    }
}
