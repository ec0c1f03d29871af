package dev.sagan.web.experiment;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.sagan.platform.Coded;
import java.util.List;
import java.util.stream.Stream;

/** A unified diff, ready to show. */
public record Diff(List<Line> lines) {
    private static final int CONTEXT_LINES = 3;

    /** The codes are classes in the stylesheet. */
    public enum Kind implements Coded {
        FILE,
        ADDED,
        REMOVED,
        CONTEXT
    }

    public record Line(Kind kind, String text) {}

    public static Diff parse(String unified) {
        return of(unified.lines());
    }

    static Diff between(String before, String after) {
        List<String> old = before.lines().toList();
        List<String> unified = UnifiedDiffUtils.generateUnifiedDiff(
                "", "", old, DiffUtils.diff(old, after.lines().toList()), CONTEXT_LINES);
        // The first two lines name the files, and there are none.
        return of(unified.stream().skip(2));
    }

    private static Diff of(Stream<String> lines) {
        return new Diff(lines.map(line -> new Line(kind(line), line)).toList());
    }

    private static Kind kind(String line) {
        if (line.startsWith("diff --git ")) {
            return Kind.FILE;
        }
        return line.startsWith("+") ? Kind.ADDED : line.startsWith("-") ? Kind.REMOVED : Kind.CONTEXT;
    }
}
