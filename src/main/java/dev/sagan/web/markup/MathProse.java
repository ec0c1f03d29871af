package dev.sagan.web.markup;

import dev.sagan.web.page.NumberLinks;
import dev.sagan.web.page.Prose;
import gg.jte.Content;
import java.util.List;
import org.commonmark.ext.gfm.tables.TablesExtension;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;

/** {@link Prose} with math, for narratives, beliefs and papers. Elsewhere a dollar is more likely a shell's. */
public final class MathProse {
    private static final Parser PARSER = Parser.builder()
            .extensions(List.of(TablesExtension.create(), new MarkdownMath()))
            .build();
    private static final HtmlRenderer RENDERER =
            Prose.renderer().extensions(List.of(new MarkdownMath())).build();

    private MathProse() {}

    public static Content of(String markdown) {
        return finish(parse(markdown), false);
    }

    /** With each "#123" as a link, for a reader who is signed in. */
    public static Content linked(String markdown) {
        return finish(parse(markdown), true);
    }

    /** For a text that is no Markdown, such as an abstract. */
    public static Content plain(String text) {
        Document page = Document.createShell("");
        Formula.markIn(page.body().text(text));
        return finish(page, false);
    }

    private static Document parse(String markdown) {
        return Jsoup.parseBodyFragment(RENDERER.render(Prose.fitToPage(PARSER.parse(markdown))));
    }

    private static Content finish(Document page, boolean linked) {
        if (linked) {
            NumberLinks.addTo(page.body());
        }
        for (Element formula : page.select(".math")) {
            String tex = formula.wholeText();
            formula.text(tex).attr("data-tex", tex);
        }
        page.outputSettings().prettyPrint(false);
        String html = page.body().html();
        return output -> output.writeContent(html);
    }
}
