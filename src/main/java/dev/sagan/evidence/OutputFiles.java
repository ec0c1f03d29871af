package dev.sagan.evidence;

import dev.sagan.evidence.table.DataException;
import dev.sagan.evidence.table.TableFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** Checks the files that a job declared as its outputs. */
public final class OutputFiles {
    private OutputFiles() {}

    /**
     * Why the output is unusable, if it is: a phrase to follow its path and a colon, such as "line 7: a quote is never closed".
     * Every output must have content. JSON, JSON Lines, CSV and TSV, gzipped or not, must also parse.
     */
    public static Optional<String> problem(String path, Path content) {
        try {
            if (Files.size(content) == 0) {
                return Optional.of("it is empty");
            }
            TableFormat.of(path).ifPresent(format -> format.verify(content));
            return Optional.empty();
        } catch (DataException e) {
            return Optional.ofNullable(e.getMessage());
        } catch (IOException e) {
            return Optional.of("the file cannot be read (" + e + ")");
        }
    }

    /** Whether more than its size is checked. */
    public static boolean isParsed(String path) {
        return TableFormat.of(path).isPresent();
    }
}
