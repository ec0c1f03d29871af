package dev.sagan.web.experiment;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import dev.sagan.platform.Coded;
import java.util.ArrayList;
import java.util.Arrays;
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

    /** From {@code start} to {@code end} are the words in which it differs from its counterpart, if it has one. */
    public record Line(Kind kind, String text, int start, int end) {
        public String before() {
            return text.substring(0, start);
        }

        public String changed() {
            return text.substring(start, end);
        }

        public String after() {
            return text.substring(end);
        }

        /** From its first word that differs to its last. Lines with neither end in common are left as they are. */
        private Line against(Line other) {
            List<String> own = words(text);
            List<String> others = words(other.text());
            int head = sharedStart(own, others);
            int tail = sharedStart(
                    own.subList(head, own.size()).reversed(),
                    others.subList(head, others.size()).reversed());
            if (head + tail == 0) {
                return this;
            }
            return new Line(
                    kind,
                    text,
                    1 + String.join("", own.subList(0, head)).length(),
                    1 + String.join("", own.subList(0, own.size() - tail)).length());
        }

        private static List<String> words(String signed) {
            return List.of(signed.substring(1).split("(?<= )"));
        }

        private static int sharedStart(List<String> one, List<String> other) {
            int first = Arrays.mismatch(one.toArray(), other.toArray());
            return first < 0 ? one.size() : first;
        }
    }

    public static Diff parse(String unified) {
        return of(unified.lines());
    }

    public static Diff between(String before, String after) {
        List<String> old = before.lines().toList();
        List<String> unified = UnifiedDiffUtils.generateUnifiedDiff(
                "", "", old, DiffUtils.diff(old, after.lines().toList()), CONTEXT_LINES);
        // The first two lines name the files, and there are none.
        return of(unified.stream().skip(2));
    }

    /** Lines are counterparts where as many are added as were removed just before. */
    private static Diff of(Stream<String> texts) {
        List<Line> lines = classify(texts.toList());
        int at = 0;
        while (at < lines.size()) {
            int removed = run(lines, at, Kind.REMOVED);
            if (removed > 0 && removed == run(lines, at + removed, Kind.ADDED)) {
                for (int old = at; old < at + removed; old++) {
                    lines.set(old, lines.get(old).against(lines.get(old + removed)));
                    lines.set(old + removed, lines.get(old + removed).against(lines.get(old)));
                }
            }
            at += Math.max(1, removed);
        }
        return new Diff(List.copyOf(lines));
    }

    /** The +++ and --- before a file's first hunk name it, and are no change. */
    private static List<Line> classify(List<String> texts) {
        List<Line> lines = new ArrayList<>();
        boolean inHeader = false;
        for (String text : texts) {
            Kind kind = kind(text);
            lines.add(new Line(inHeader && kind != Kind.FILE ? Kind.CONTEXT : kind, text, 0, 0));
            inHeader = kind == Kind.FILE || (inHeader && !text.startsWith("@@"));
        }
        return lines;
    }

    private static int run(List<Line> lines, int from, Kind kind) {
        return (int) lines.subList(from, lines.size()).stream()
                .takeWhile(line -> line.kind() == kind)
                .count();
    }

    private static Kind kind(String line) {
        if (line.startsWith("diff --git ")) {
            return Kind.FILE;
        }
        return line.startsWith("+") ? Kind.ADDED : line.startsWith("-") ? Kind.REMOVED : Kind.CONTEXT;
    }
}
