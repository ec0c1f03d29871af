package dev.sagan.writeups;

import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Code;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.HtmlBlock;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.IncludeSourceSpans;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/**
 * A body in either syntax as one HTML tree, so that each check is written once.
 *
 * @param marked the source, with a mark for each binding
 */
record Body(String marked, Document document, List<Passage> passages, List<Binding> bindings) {
    /** Starts a comment that gives the source's line for what follows it. */
    static final String LINE = "\uE3FF";

    private static final Parser MARKDOWN = Parser.builder()
            .extensions(List.of(TablesExtension.create()))
            .includeSourceSpans(IncludeSourceSpans.BLOCKS_AND_INLINES)
            .build();
    private static final HtmlRenderer HTML =
            HtmlRenderer.builder().extensions(List.of(TablesExtension.create())).build();

    /** In Markdown, a page shows every other tag as text, with whatever numbers it holds. */
    private static final Pattern SHOWN_TAG = Pattern.compile("(?is)(?!" + Syntax.COMMENT
            + ")<(?!details\\b[^<>]*>|/?(details|summary|br ?/?|su[bp]|b|i|em|strong|code)>)");

    static Body read(Filled filled) {
        String marked =
                Marks.put(filled.text().bodyMd(), Part.BODY, filled.bindings()).replace(LINE, "");
        String html = Syntax.of(filled.source().bodyMd()) == Syntax.HTML ? marked : toHtml(marked);
        Document document =
                Jsoup.parse(html, org.jsoup.parser.Parser.htmlParser().setTrackPosition(true));
        return new Body(marked, document, new PassageReader(filled.bindings()).read(document), filled.bindings());
    }

    List<Passage> in(Passage.Zone zone) {
        return passages.stream().filter(passage -> passage.zone() == zone).toList();
    }

    List<Binding> bindingsOf(Class<? extends Bound> kind) {
        return bindings.stream()
                .filter(binding -> kind.isInstance(binding.value()))
                .toList();
    }

    Optional<Passage> first(Predicate<Passage> wanted) {
        return passages.stream().filter(wanted).findFirst();
    }

    private static String toHtml(String markdown) {
        Node root = MARKDOWN.parse(markdown);
        root.accept(new LineComments());
        return HTML.render(root);
    }

    private static final class LineComments extends AbstractVisitor {
        @Override
        protected void visitChildren(Node node) {
            if (node instanceof HtmlBlock block) {
                block.setLiteral(SHOWN_TAG.matcher(block.getLiteral()).replaceAll("&lt;"));
            } else if (node instanceof HtmlInline tag) {
                tag.setLiteral(SHOWN_TAG.matcher(tag.getLiteral()).replaceAll("&lt;"));
            }
            boolean holdsText = node instanceof Text
                    || node instanceof Code
                    || node instanceof Image
                    || node instanceof HtmlBlock
                    || node instanceof IndentedCodeBlock
                    || node instanceof FencedCodeBlock;
            if (holdsText && !node.getSourceSpans().isEmpty()) {
                // Rendered, a code block starts a line after its comment, and without its fence.
                int line = node.getSourceSpans().getFirst().getLineIndex()
                        + (node instanceof HtmlBlock || node instanceof IndentedCodeBlock ? 0 : 1);
                HtmlInline comment = new HtmlInline();
                comment.setLiteral("<!--" + LINE + line + "-->");
                node.insertBefore(comment);
            }
            if (!(node instanceof Image)) {
                super.visitChildren(node);
            }
        }
    }

    int lastLine() {
        return Lines.at(marked, marked.stripTrailing().length());
    }
}
