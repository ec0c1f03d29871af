package dev.sagan.compute;

import java.util.Collections;
import java.util.Locale;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The versions of Python and its packages that a job's interpreter saw when its command had ended, by name. */
public record Packages(SortedMap<String, String> versions) {
    public static final Packages UNKNOWN = new Packages(Collections.emptySortedMap());

    private static final Pattern LINE = Pattern.compile("([\\w.-]{1,100}) ([\\w.+!-]{1,100})");

    /** Of two installations of one package, Python imports the first. */
    public static Packages parse(String text) {
        SortedMap<String, String> versions = new TreeMap<>();
        text.lines()
                .map(LINE::matcher)
                .filter(Matcher::matches)
                .forEach(line -> versions.putIfAbsent(
                        line.group(1).toLowerCase(Locale.ROOT).replaceAll("[-_.]+", "-"), line.group(2)));
        return new Packages(versions);
    }
}
