package dev.sagan.web.page;

import dev.sagan.knowledge.NumberMentions;
import gg.jte.Content;
import java.util.List;
import org.commonmark.Extension;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.Heading;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.Node;
import org.commonmark.node.Text;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.DefaultUrlSanitizer;
import org.commonmark.renderer.html.HtmlRenderer;
import org.commonmark.renderer.text.TextContentRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Markdown from users and agents, made safe for a page: HTML stays text, and nothing is loaded from anywhere. */
public final class Prose {
    private static final List<Extension> EXTENSIONS = List.of(TablesExtension.create());
    private static final Parser PARSER = Parser.builder().extensions(EXTENSIONS).build();
    private static final HtmlRenderer RENDERER = renderer().build();

    private static final TextContentRenderer PLAIN =
            TextContentRenderer.builder().extensions(EXTENSIONS).build();

    private Prose() {}

    /** Its words without their marks, for an excerpt. */
    public static String plain(String markdown) {
        return PLAIN.render(parse(markdown)).strip();
    }

    public static Content of(String markdown) {
        return of(parse(markdown));
    }

    /** With each "#123" as a link, for a reader who is signed in. */
    public static Content linked(String markdown) {
        if (!NumberMentions.PATTERN.matcher(markdown).find()) {
            return of(markdown);
        }
        Document page = Jsoup.parseBodyFragment(RENDERER.render(fitToPage(parse(markdown))));
        page.outputSettings().prettyPrint(false);
        NumberLinks.addTo(page.body());
        String html = page.body().html();
        return output -> output.writeContent(html);
    }

    public static Node parse(String markdown) {
        return PARSER.parse(markdown);
    }

    public static Content of(Node node) {
        String html = RENDERER.render(fitToPage(node));
        return output -> output.writeContent(html);
    }

    /** For Markdown that has more in it, under the same rules. */
    public static HtmlRenderer.Builder renderer() {
        return HtmlRenderer.builder()
                .extensions(EXTENSIONS)
                .escapeHtml(true)
                .sanitizeUrls(true)
                .urlSanitizer(new DefaultUrlSanitizer(List.of("http", "https", "mailto")));
    }

    public static Node fitToPage(Node node) {
        node.accept(new FitToPage());
        return node;
    }

    private static final class FitToPage extends AbstractVisitor {
        /** Below the page's own two levels. */
        @Override
        public void visit(Heading heading) {
            heading.setLevel(Math.max(3, heading.getLevel()));
            visitChildren(heading);
        }

        @Override
        public void visit(Image image) {
            visitChildren(image);
            Link link = new Link(image.getDestination(), image.getTitle());
            link.appendChild(new Text(image.getFirstChild() == null ? "Image" : "Image: "));
            while (image.getFirstChild() != null) {
                link.appendChild(image.getFirstChild());
            }
            image.insertBefore(link);
            image.unlink();
        }
    }
}
