package dev.sagan.references;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a .bib file into entries. One that is broken is reported with its line, and the rest are still read. */
final class BibtexParser {
    static final List<String> MONTHS =
            List.of("jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec");

    private static final Pattern START = Pattern.compile("(?m)^[ \\t]*%.*|@\\s*([a-zA-Z]+)\\s*([{(])");
    private static final Pattern LINE_STARTS_ENTRY = Pattern.compile("(?m)^[ \\t]*@[a-zA-Z]+\\s*[{(]");
    private static final Pattern GAP = Pattern.compile("(?:[\\s\\p{Z}\\uFEFF\\u200B]++|%.*+)*+");
    private static final Pattern KEY = Pattern.compile("[^,={}\\n]*+(?=[,}])");
    private static final Pattern WORD = Pattern.compile("[^\\s\\p{Z}\"#%(),={}@]+");
    private static final int LONGEST_VALUE = 200_000;

    record Located(int line, BibEntry entry) {}

    private final String text;
    private final Map<String, String> macros = new HashMap<>();
    private final List<Located> entries = new ArrayList<>();
    private final List<Bibtex.Problem> problems = new ArrayList<>();
    private int at;
    private int end;

    BibtexParser(String file) {
        text = file.replace("\r\n", "\n").replace('\r', '\n').replace("\0", "");
        Matcher start = START.matcher(text);
        Matcher next = LINE_STARTS_ENTRY.matcher(text);
        int line = 1;
        int counted = 0;
        while (at < text.length() && start.find(at)) {
            line += (int) text.substring(counted, start.start())
                    .chars()
                    .filter(c -> c == '\n')
                    .count();
            counted = start.start();
            at = start.end();
            if (start.group(1) == null) {
                continue;
            }
            // So that a brace which is never closed swallows no other entry.
            if (end < at) {
                end = next.find(at) ? next.start() : text.length();
            }
            try {
                block(start.group(1).toLowerCase(Locale.ROOT), start.group(2).equals("{") ? '}' : ')', line);
            } catch (Unreadable broken) {
                problems.add(new Bibtex.Problem(line, "The entry " + broken.getMessage()));
                at = end;
            }
        }
    }

    List<Located> entries() {
        return entries;
    }

    List<Bibtex.Problem> problems() {
        return problems;
    }

    private void block(String type, char closer, int line) throws Unreadable {
        switch (type) {
            case "comment", "preamble" -> {}
            case "string" -> macros.putAll(fields(closer));
            default -> {
                take(GAP);
                String key = Words.line(take(KEY));
                entries.add(new Located(line, new BibEntry(type, key, fields(closer))));
            }
        }
    }

    private Map<String, String> fields(char closer) throws Unreadable {
        Map<String, String> fields = new LinkedHashMap<>();
        while (!accept(closer)) {
            if (accept(',')) {
                continue;
            }
            if (at == end) {
                throw new Unreadable("is never closed. Add the missing " + closer + ".");
            }
            String name = take(WORD).toLowerCase(Locale.ROOT);
            if (name.isEmpty() || !accept('=')) {
                String found = Words.line(name + " " + text.substring(at, Math.min(end, at + 30)));
                throw new Unreadable("has \"" + found + "\" where a field should start. Write each as name = {value}.");
            }
            StringBuilder value = new StringBuilder();
            do {
                if (value.append(piece(name)).length() > LONGEST_VALUE) {
                    throw new Unreadable("has more than " + LONGEST_VALUE + " characters in " + name + ". Shorten it.");
                }
            } while (accept('#'));
            // Zotero writes this field once for each of a paper's notes.
            fields.merge(
                    name, value.toString(), (first, next) -> name.equals("annote") ? first + " \\par " + next : first);
        }
        return fields;
    }

    private String piece(String field) throws Unreadable {
        if (accept('{')) {
            return until('}', field);
        }
        if (accept('"')) {
            return until('"', field);
        }
        if (accept('“')) {
            return until('”', field);
        }
        String word = take(WORD);
        return macros.getOrDefault(word.toLowerCase(Locale.ROOT), word);
    }

    private String until(char closer, String field) throws Unreadable {
        int start = at;
        for (int depth = 0; at < end && depth >= 0; at++) {
            char next = text.charAt(at);
            if (next == closer && depth == 0) {
                return text.substring(start, at++);
            }
            if (next == '\\') {
                at++;
            } else {
                depth += next == '{' ? 1 : next == '}' ? -1 : 0;
            }
        }
        throw new Unreadable("has a " + field + " that is never closed. Add the missing " + closer + ".");
    }

    private boolean accept(char wanted) {
        take(GAP);
        boolean found = at < end && text.charAt(at) == wanted;
        at += found ? 1 : 0;
        return found;
    }

    private String take(Pattern pattern) {
        Matcher token = pattern.matcher(text).region(at, end);
        if (!token.lookingAt()) {
            return "";
        }
        at = token.end();
        return token.group();
    }
}
