package dev.sagan.writeups;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.sagan.writeups.Passage.Zone;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jsoup.nodes.Comment;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Node;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;

/** Cuts a body into passages, and finds the zone of each. All is TL;DR until a heading or a fold says otherwise. */
final class PassageReader implements NodeFilter {
    private static final Pattern SUMMARY =
            Pattern.compile("(?i)\\W*(tl\\W{0,2}dr|summary|abstract|motivation|what i ran|"
                    + "(main |key )?(result|finding|takeaway|conclusion)s?|next steps)\\b");
    private static final Pattern TLDR = Pattern.compile("(?i)\\W*tl\\W{0,2}dr\\b");
    private static final Pattern CAPTION = Pattern.compile("(?i)\\W*(figure|fig\\.|table|caption)\\s*\\d*\\s*([.:]|$)");
    private static final Pattern DESIGN = Pattern.compile("(?i)\\W*(experiment(al)? )?design\\b");
    private static final Pattern REPRODUCIBILITY = Pattern.compile("(?i)\\W*repro(ducibility)?\\b");
    private static final String BLOCKS =
            "body, div, section, article, header, footer, aside, nav, main, p, li, ul, ol, dl, dt, dd,"
                    + " h1, h2, h3, h4, h5, h6,"
                    + " pre, blockquote, table, caption, tr, td, th, figure, figcaption, details, summary, hr";
    private static final String UNREAD = "head, style, script, svg, pre.predictions, code.language-predictions";

    private final List<Binding> bindings;
    private final List<Passage> passages = new ArrayList<>();
    private final StringBuilder text = new StringBuilder();
    private NavigableMap<Integer, Integer> lines = new TreeMap<>();
    private Element block = new Element("body");
    private Zone underHeading = Zone.SUMMARY;
    private boolean followsFigure;
    private boolean onlyHeadings = true;
    private int summaryLevel;
    private int lineShift;

    PassageReader(List<Binding> bindings) {
        this.bindings = bindings;
    }

    List<Passage> read(Document document) {
        document.filter(this);
        // A write-up with nothing up front is read as a whole.
        boolean hasSummary =
                passages.stream().anyMatch(passage -> passage.zone() == Zone.SUMMARY && !passage.isHeading());
        return passages.stream()
                .map(passage -> hasSummary || passage.zone() == Zone.CAPTION ? passage : passage.in(Zone.SUMMARY))
                .toList();
    }

    @Override
    public FilterResult head(Node node, int depth) {
        int line = node.sourceRange().start().lineNumber();
        if (node instanceof Comment comment && comment.getData().startsWith(Body.LINE)) {
            lineShift = Integer.parseInt(comment.getData().substring(1)) - line;
        } else if (node instanceof TextNode words) {
            add(words.getWholeText(), line + lineShift);
        } else if (node instanceof Element element) {
            return enter(element, line + lineShift);
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(Node node, int depth) {
        if (node instanceof Element element && element.is(BLOCKS)) {
            flush();
            block = requireNonNullElse(requireNonNull(element.parent()).closest(BLOCKS), element);
        }
        return FilterResult.CONTINUE;
    }

    private FilterResult enter(Element element, int line) {
        if (element.is("img, svg")) {
            flush();
            String label = Passage.normalised(element.attr("alt"));
            passages.add(new Passage(Part.BODY, Zone.CAPTION, label, new TreeMap<>(Map.of(0, line)), element));
            followsFigure = true;
            onlyHeadings = false;
        } else if (element.is(BLOCKS)) {
            flush();
            block = element;
        } else if (element.nameIs("br")) {
            text.append(' ');
        } else if (element.is("sup, sub")) {
            text.append(element.nameIs("sup") ? '^' : '_');
        }
        return element.is(UNREAD) ? FilterResult.SKIP_ENTIRELY : FilterResult.CONTINUE;
    }

    private void add(String words, int firstLine) {
        int line = firstLine;
        for (String piece : Passage.normalised(words).split("(?<=\n)", -1)) {
            lines.put(text.length(), line++);
            text.append(piece);
        }
    }

    private void flush() {
        if (!text.toString().isBlank()) {
            Passage passage = new Passage(Part.BODY, Zone.OTHER, text.toString(), lines, block);
            String words = passage.text().strip();
            if (passage.isHeading() && block.closest("details") == null) {
                openSection(words, block.normalName().charAt(1) - '0');
            } else if (TLDR.matcher(words).lookingAt()) {
                underHeading = Zone.SUMMARY;
            }
            boolean hasFigure = Marks.ANY
                    .matcher(words)
                    .results()
                    .flatMap(mark -> Marks.find(mark.group(), bindings).stream())
                    .anyMatch(binding -> binding.value() instanceof Bound.Figure);
            boolean underFigure = followsFigure && block.is("p, div, blockquote") && !words.startsWith("Confidence:");
            boolean caption = hasFigure
                    || underFigure
                    || block.closest("figure, caption, .caption, #figure") != null
                    || CAPTION.matcher(words).lookingAt();
            passages.add(passage.in(caption ? Zone.CAPTION : block.nameIs("h1") ? Zone.SUMMARY : enclosing()));
            onlyHeadings &= passage.isHeading();
            followsFigure = hasFigure && words.length() == 1 && block.closest("figure") == null;
        }
        text.setLength(0);
        lines = new TreeMap<>();
    }

    /** A summary keeps its subsections. One under a first-level heading does not, as that is the whole write-up's title. */
    private void openSection(String heading, int level) {
        boolean inSummary = summaryLevel > 1 && level > summaryLevel;
        boolean opens = underHeading == Zone.SUMMARY && onlyHeadings;
        Optional<Zone> named = named(heading);
        underHeading = named.orElse(opens || inSummary ? Zone.SUMMARY : Zone.OTHER);
        if (!inSummary) {
            summaryLevel = named.equals(Optional.of(Zone.SUMMARY)) ? level : 0;
        }
    }

    /** The nearest element that names a zone decides. A fold with no such name is out of sight. */
    private Zone enclosing() {
        boolean folded = false;
        for (Element element = block; element != null; element = element.parent()) {
            Element label = element.nameIs("details") ? element.selectFirst("> summary") : null;
            Optional<Zone> zone = named(element.hasClass("tldr") ? "tldr" : element.id());
            if (zone.isEmpty() && label != null) {
                zone = named(label.text());
            }
            if (zone.isPresent()) {
                return zone.get();
            }
            folded |= element.is("details:not([open])");
        }
        return folded ? Zone.OTHER : underHeading;
    }

    private static Optional<Zone> named(String label) {
        return Stream.of(
                        Map.entry(SUMMARY, Zone.SUMMARY),
                        Map.entry(CAPTION, Zone.CAPTION),
                        Map.entry(DESIGN, Zone.DESIGN),
                        Map.entry(REPRODUCIBILITY, Zone.REPRODUCIBILITY))
                .filter(name -> name.getKey().matcher(label).lookingAt())
                .map(Map.Entry::getValue)
                .findFirst();
    }
}
