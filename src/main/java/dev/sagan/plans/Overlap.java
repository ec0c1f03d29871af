package dev.sagan.plans;

import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;

/** Tells whether two patterns could match one file. It says no only when that is certain. */
final class Overlap {
    private static final Pattern SPANS_FOLDERS = Pattern.compile("\\*\\*|\\{[^}]*$|\\[[^]]*$");

    private Overlap() {}

    /** Either pattern may name a folder, so only the depth that both reach is compared. */
    static boolean isPossible(OutputPattern first, OutputPattern second) {
        List<String> left = segments(first);
        List<String> right = segments(second);
        for (int i = 0; i < Math.min(left.size(), right.size()); i++) {
            if (SPANS_FOLDERS.matcher(left.get(i)).find()
                    || SPANS_FOLDERS.matcher(right.get(i)).find()) {
                return true;
            }
            if (!namesMayAgree(left.get(i), right.get(i))) {
                return false;
            }
        }
        return true;
    }

    private static List<String> segments(OutputPattern pattern) {
        return Arrays.stream(pattern.text().split("/"))
                .filter(part -> !part.isEmpty() && !part.equals("."))
                .toList();
    }

    private static boolean namesMayAgree(String left, String right) {
        if (prefix(left).equals(left)) {
            return Glob.compile(right).captures(left).isPresent();
        }
        if (prefix(right).equals(right)) {
            return Glob.compile(left).captures(right).isPresent();
        }
        return (prefix(left).startsWith(prefix(right)) || prefix(right).startsWith(prefix(left)))
                && (suffix(left).endsWith(suffix(right)) || suffix(right).endsWith(suffix(left)));
    }

    private static String prefix(String glob) {
        return glob.replaceFirst("[*?\\[{].*", "");
    }

    private static String suffix(String glob) {
        return glob.replaceFirst("^.*[*?\\]}]", "");
    }
}
