package dev.sagan.plans;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.commonmark.node.Code;
import org.commonmark.node.HardLineBreak;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Node;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;

/** A plan's Markdown, rid of what editors and chat windows add. Lines keep their numbers. */
record Markdown(List<String> lines, Node root) {
    private static final Parser PARSER =
            Parser.builder().includeSourceSpans(IncludeSourceSpans.BLOCKS).build();
    private static final Pattern FENCE = Pattern.compile("\\h*(`{3,}|~{3,})\\h*[\\w-]*\\h*");
    private static final Pattern WRAPPER = Pattern.compile("(?i)(`{3,}|~{3,})\\h*(markdown|md|text)?\\h*");

    static Markdown parse(String text) {
        List<String> lines = new ArrayList<>(
                withoutMargin(text.replaceFirst("^\uFEFF+", "").lines().toList())
                        .map(Markdown::withPlainSpacesInMarkup)
                        .toList());
        unwrap(lines);
        return new Markdown(List.copyOf(lines), PARSER.parse(String.join("\n", lines) + "\n"));
    }

    static int firstLine(Node node) {
        return node.getSourceSpans().getFirst().getLineIndex() + 1;
    }

    static int lastLine(Node node) {
        return node.getSourceSpans().getLast().getLineIndex() + 1;
    }

    /** The node and everything under it, in document order. Iterative, because the author decides the depth. */
    static List<Node> walk(Node top) {
        List<Node> nodes = new ArrayList<>();
        Deque<Node> pending = new ArrayDeque<>(List.of(top));
        while (!pending.isEmpty()) {
            Node node = pending.pop();
            nodes.add(node);
            for (Node child = node.getLastChild(); child != null; child = child.getPrevious()) {
                pending.push(child);
            }
        }
        return nodes;
    }

    static String plainText(Node top) {
        StringBuilder text = new StringBuilder();
        for (Node node : walk(top)) {
            if (node instanceof Text words) {
                text.append(words.getLiteral());
            } else if (node instanceof Code code) {
                text.append(code.getLiteral());
            } else if (node instanceof HtmlInline html) {
                text.append(html.getLiteral());
            } else if (node instanceof SoftLineBreak || node instanceof HardLineBreak) {
                text.append(' ');
            }
        }
        return text.toString().replaceAll("[\\h\\s]+", " ").strip();
    }

    /** The headings that are not inside a quotation or a list. */
    List<org.commonmark.node.Heading> headings() {
        return Stream.iterate(root.getFirstChild(), Objects::nonNull, Node::getNext)
                .filter(org.commonmark.node.Heading.class::isInstance)
                .map(org.commonmark.node.Heading.class::cast)
                .toList();
    }

    /** Takes off the indentation that all lines share. The first may lack it, since a selection often starts at its first word. */
    private static Stream<String> withoutMargin(List<String> lines) {
        String margin = StringUtils.getCommonPrefix(lines.stream()
                .filter(line -> !line.matches("\\h*"))
                .skip(1)
                .map(line -> line.substring(0, StringUtils.indexOfAnyBut(line + ".", " \t" + Value.HARD_SPACES)))
                .toArray(String[]::new));
        return lines.stream().map(line -> line.startsWith(margin) ? line.substring(margin.length()) : line);
    }

    private static String withPlainSpacesInMarkup(String line) {
        return FENCE.matcher(line).matches() ? line.replace('\u00A0', ' ') : line.replaceFirst("^(#{1,6})\\h", "$1 ");
    }

    /** Blanks a fence round the whole plan. An odd number of fences means that its end was not copied. */
    private static void unwrap(List<String> lines) {
        int[] filled = IntStream.range(0, lines.size())
                .filter(i -> !lines.get(i).isBlank())
                .toArray();
        if (filled.length < 3
                || !WRAPPER.matcher(lines.get(filled[0])).matches()
                || !lines.get(filled[1]).startsWith("#")) {
            return;
        }
        int last = filled[filled.length - 1];
        if (WRAPPER.matcher(lines.get(last)).matches()) {
            if (lines.stream().filter(FENCE.asMatchPredicate()).count() % 2 == 0) {
                lines.set(last, "");
            }
            lines.set(filled[0], "");
        }
    }
}
