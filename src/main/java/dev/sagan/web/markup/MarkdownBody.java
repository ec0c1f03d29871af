package dev.sagan.web.markup;

import static java.util.stream.Collectors.joining;

import dev.sagan.web.page.Prose;
import java.util.List;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Node;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.NodeRenderer;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.html.HtmlWriter;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.Entities;

/** A write-up's Markdown: {@link Prose} with math and folds. Any other tag stays text, as a model's {@code <think>} must. */
public final class MarkdownBody {
    private static final String FOLD_TAGS = "details(?: (?:open|id=\"design\"))*|summary|br ?/?|su[bp]";
    private static final String COMMENT = "<!--(?:(?!<!--).)*?-->";
    private static final Pattern KEPT = Pattern.compile("(?is)" + COMMENT + "|</?(?:" + FOLD_TAGS + ")>");
    private static final Pattern KEPT_IN_FOLD =
            Pattern.compile("(?is)" + COMMENT + "|</?(?:" + FOLD_TAGS + "|b|i|em|strong|code)>");
    private static final Pattern FOLD = Pattern.compile("(?i)\\s*<(details|summary)\\b");
    private static final Pattern OTHER_FOLD_ATTRIBUTES =
            Pattern.compile("(?i)<details(?! id=\"design\"| open>)\\s[^<>]*>");

    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create(), new MarkdownMath()))
            .build();
    private static final HtmlRenderer RENDERER = Prose.renderer()
            .extensions(List.of(new MarkdownMath()))
            .nodeRendererFactory(context -> new Extras(context.getWriter()))
            .build();

    private MarkdownBody() {}

    /** An element whose children are the blocks. */
    public static Element parse(String markdown) {
        Element body = Jsoup.parseBodyFragment(RENDERER.render(Prose.fitToPage(PARSER.parse(markdown))))
                .body();
        body.select("details").addClass("fold");
        return body;
    }

    private record Extras(HtmlWriter html) implements NodeRenderer {
        @Override
        public Set<Class<? extends Node>> getNodeTypes() {
            return Set.of(HtmlBlock.class, HtmlInline.class);
        }

        @Override
        public void render(Node node) {
            html.raw(
                    switch (node) {
                        case HtmlBlock block -> block(block.getLiteral());
                        case HtmlInline inline -> keeping(KEPT, inline.getLiteral());
                        default -> throw new IllegalArgumentException(node.toString());
                    });
        }

        private static String block(String literal) {
            if (FOLD.matcher(literal).lookingAt()) {
                return keeping(
                        KEPT_IN_FOLD, OTHER_FOLD_ATTRIBUTES.matcher(literal).replaceAll("<details>"));
            }
            return KEPT.matcher(literal).replaceAll("").isBlank()
                    ? keeping(KEPT, literal)
                    : "<p>" + keeping(KEPT, literal) + "</p>";
        }

        /** Escapes all but these tags, and drops comments. */
        private static String keeping(Pattern tags, String literal) {
            String[] pieces = tags.splitWithDelimiters(literal, -1);
            return IntStream.range(0, pieces.length)
                    .mapToObj(i ->
                            i % 2 == 0 ? Entities.escape(pieces[i]) : pieces[i].startsWith("<!--") ? "" : pieces[i])
                    .collect(joining());
        }
    }
}
