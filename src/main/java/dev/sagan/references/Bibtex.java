package dev.sagan.references;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Reads BibTeX and BibLaTeX. {@link BibtexWriter} writes it. */
public final class Bibtex {
    public record Problem(int line, String message) {
        public String words() {
            return "Line " + line + ": " + message;
        }
    }

    public record Contents(List<Reference> references, List<Problem> problems) {}

    static final List<String> VENUES = List.of("journal", "journaltitle", "booktitle", "school", "institution");

    private static final Pattern ARXIV_MENTION = Pattern.compile(
            ArxivId.PREFIX + "(?:" + ArxivId.MODERN + "|" + ArxivId.BEFORE_2007 + ")", Pattern.CASE_INSENSITIVE);
    private static final Pattern ADDRESS = Pattern.compile("https?://[^\\s{}]+");
    private static final Pattern YEAR = Pattern.compile("\\d{4}");
    private static final Pattern AND = Pattern.compile("(?i)\\sand\\s");
    private static final Pattern COMMA = Pattern.compile(",");

    private Bibtex() {}

    public static Contents read(String file) {
        BibtexParser parsed = new BibtexParser(file);
        List<Problem> problems = new ArrayList<>(parsed.problems());
        List<Reference> references = new ArrayList<>();
        for (BibtexParser.Located located : parsed.entries()) {
            reference(located.entry())
                    .ifPresentOrElse(
                            references::add,
                            () -> problems.add(new Problem(
                                    located.line(), "The entry has no title, id or address. Give it a title.")));
        }
        problems.sort(Comparator.comparingInt(Problem::line));
        return new Contents(references, problems);
    }

    private static Optional<Reference> reference(BibEntry written) {
        Map<String, String> fields = new LinkedHashMap<>();
        written.fields().forEach((name, value) -> fields.put(name, Words.line(value)));
        // Zotero's "file" is a path on its owner's computer.
        fields.remove("file");
        fields.values().removeIf(String::isEmpty);
        BibEntry entry = new BibEntry(written.type(), written.key(), fields);

        String subtitle = text(entry, "subtitle");
        String venue = text(entry, VENUES.toArray(String[]::new));
        Reference.Builder reference = Reference.titled(
                        text(entry, "title") + (subtitle.isEmpty() ? "" : ": " + subtitle))
                .type(type(entry))
                .authors(names(raw(entry, "author", "editor")))
                .abstractText(text(entry, "abstract"))
                .venue(venue.matches("(?i)arxiv.*|corr") ? null : venue)
                .tags(List.of(text(entry, "keywords").split("[,;]")))
                .knownAs(verbatim(entry, "doi"))
                .knownAs(verbatim(entry, "url"))
                .pdfUrl(verbatim(entry, "pdf"))
                .bibtex(entry);
        ADDRESS.matcher(raw(entry, "howpublished").replace("\\_", "_"))
                .results()
                .forEach(address -> reference.knownAs(address.group()));
        if (raw(entry, "archiveprefix", "eprinttype").matches("(?i)(arxiv)?")) {
            ArxivId.parse(verbatim(entry, "eprint")).ifPresent(reference::knownAs);
        }
        // Google Scholar has the id in the journal, DBLP in the volume, and Zotero in a note, which may go on to name
        // other papers.
        Stream.of("journal", "journaltitle", "booktitle", "volume", "number", "howpublished", "note")
                .map(name -> ARXIV_MENTION.matcher(text(entry, name)))
                .filter(Matcher::lookingAt)
                .forEach(mention -> reference.knownAs(mention.group()));
        YEAR.matcher(raw(entry, "year", "date"))
                .results()
                .findFirst()
                .ifPresent(year -> reference.year(Integer.valueOf(year.group())));
        return reference.releasedOn(Words.day(raw(entry, "date"))).build();
    }

    private static Reference.Type type(BibEntry entry) {
        return switch (entry.type()) {
            case "techreport", "report" -> Reference.Type.REPORT;
            case "online", "electronic", "www" -> Reference.Type.BLOG_POST;
            case "software" -> Reference.Type.REPO;
            case "video" -> Reference.Type.VIDEO;
            case "book", "manual", "dataset" -> Reference.Type.OTHER;
            case "misc" -> entry.fields().containsKey("doi") ? Reference.Type.PAPER : Reference.Type.OTHER;
            default -> Reference.Type.PAPER;
        };
    }

    /** "Family, Given" and "Family, Jr, Given" are turned round. Braces hold a name together. */
    static List<String> names(String field) {
        return outsideBraces(field, AND).stream()
                .filter(name -> !name.equalsIgnoreCase("others"))
                .map(name -> outsideBraces(name, COMMA))
                .map(parts -> parts.getLast() + " " + String.join(" ", parts.subList(0, parts.size() - 1)))
                .map(Latex::toText)
                .toList();
    }

    private static List<String> outsideBraces(String text, Pattern separator) {
        List<String> parts = new ArrayList<>();
        StringBuilder part = new StringBuilder();
        String[] pieces = separator.splitWithDelimiters(text, -1);
        int depth = 0;
        for (int i = 0; i < pieces.length; i++) {
            if (i % 2 == 1 && depth == 0) {
                parts.add(part.toString().strip());
                part.setLength(0);
            } else {
                part.append(pieces[i]);
                depth += pieces[i]
                        .chars()
                        .map(c -> c == '{' ? 1 : c == '}' ? -1 : 0)
                        .sum();
            }
        }
        parts.add(part.toString().strip());
        return parts;
    }

    private static String raw(BibEntry entry, String... names) {
        return Stream.of(names)
                .flatMap(name -> Stream.ofNullable(entry.fields().get(name)))
                .findFirst()
                .orElse("");
    }

    private static String text(BibEntry entry, String... names) {
        return Latex.toText(raw(entry, names));
    }

    private static String verbatim(BibEntry entry, String name) {
        return raw(entry, name).replaceAll("\\\\url|[{}]|\\\\(?=[_%&#~$])", "");
    }
}
