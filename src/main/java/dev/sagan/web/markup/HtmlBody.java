package dev.sagan.web.markup;

import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Sha256;
import java.util.List;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Attribute;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.safety.Cleaner;
import org.jsoup.safety.Safelist;

/** A write-up in HTML, with only what is known to be inert. Its drawings and styles are kept, inside a sheet that they cannot leave. */
public final class HtmlBody {
    private static final String[] SVG_TAGS = StringUtils.split("""
            svg g defs symbol use title desc path rect circle ellipse line polyline polygon text tspan marker pattern clipPath
            mask linearGradient radialGradient stop
            """);
    private static final List<String> SVG_ATTRIBUTES = List.of(StringUtils.split("""
            viewBox preserveAspectRatio width height x y x1 y1 x2 y2 cx cy r rx ry dx dy d points transform rotate fill
            fill-opacity fill-rule stroke stroke-width stroke-opacity stroke-dasharray stroke-dashoffset stroke-linecap
            stroke-linejoin opacity color font-family font-size font-style font-weight letter-spacing text-anchor
            dominant-baseline alignment-baseline clip-path mask marker-start marker-mid marker-end markerWidth markerHeight
            markerUnits refX refY orient offset stop-color stop-opacity gradientUnits gradientTransform patternUnits
            patternTransform vector-effect paint-order
            """));
    private static final int MOST_PASSES = 4;
    private static final int SCOPE_LENGTH = 8;

    private final ScopedStyles styles;

    private HtmlBody(String scope) {
        this.styles = new ScopedStyles(scope);
    }

    /** An element whose one child is the sheet. static/writeup.js applies the styles that it carries. */
    public static Element parse(String html) {
        String scope = "w" + Sha256.of(html).substring(0, SCOPE_LENGTH);
        HtmlBody writeUp = new HtmlBody(scope);
        Document written = Jsoup.parse(html);
        written.select("style").forEach(style -> writeUp.styles.addSheet(style.data() + style.wholeOwnText()));
        Element content = cleaned(written);
        writeUp.confine(content);
        Formula.markIn(content);

        Element body = Document.createShell("").body();
        body.appendElement("div")
                .addClass("sheet")
                .attr("data-css", writeUp.styles.css())
                .appendElement("div")
                .addClass(scope)
                .appendChildren(content.childNodes());
        return body;
    }

    /** Dropping a tag can leave a tree that a browser would read back as another, so it is cleaned until it reads back the same. */
    private static Element cleaned(Document written) {
        written.select("style, script, iframe, noscript, template, object, foreignObject, metadata")
                .remove();
        written.select("title, desc").forEach(label -> label.text(label.text()));
        written.select("img")
                .forEach(image -> image.replaceWith(
                        new Element("a").attr("href", image.attr("src")).text("Image: " + image.attr("alt"))));
        written.select("use")
                .forEach(use -> use.attr("href", use.hasAttr("href") ? use.attr("href") : use.attr("xlink:href")));
        Document document = written;
        String before = null;
        for (int pass = 0; pass < MOST_PASSES; pass++) {
            document.setBaseUri("https://sagan.invalid/");
            Document clean = new Cleaner(safelist()).clean(document);
            clean.outputSettings().prettyPrint(false);
            String after = clean.body().html();
            if (after.equals(before)) {
                return clean.body();
            }
            before = after;
            document = Jsoup.parseBodyFragment(after);
        }
        return new Element("div").text(written.text());
    }

    private static Safelist safelist() {
        Safelist safelist = Safelist.relaxed()
                .removeTags("img")
                .addTags(
                        "section",
                        "article",
                        "header",
                        "footer",
                        "aside",
                        "figure",
                        "figcaption",
                        "details",
                        "summary",
                        "hr",
                        "mark",
                        "kbd",
                        "samp",
                        "var",
                        "abbr",
                        "del",
                        "ins",
                        "s")
                .addTags(SVG_TAGS)
                .addAttributes(":all", "id", "class", "style", "title", "lang", "dir", "role", "aria-label")
                .addAttributes("details", "open")
                .addAttributes("use", "href")
                .addProtocols("use", "href", "#")
                .removeProtocols("a", "href", "ftp")
                .addProtocols("a", "href", "#")
                .preserveRelativeLinks(true);
        Stream.of(SVG_TAGS).forEach(tag -> safelist.addAttributes(tag, SVG_ATTRIBUTES.toArray(String[]::new)));
        return safelist;
    }

    private void confine(Element content) {
        int styled = 0;
        for (Element element : content.getAllElements()) {
            if (element.hasAttr("class")) {
                element.attr(
                        "class",
                        element.classNames().stream().map(styles::rename).collect(joining(" ")));
            }
            if (element.hasAttr("style")) {
                String className = styles.rename(String.valueOf(styled++));
                styles.addAttribute(className, element.attr("style"));
                element.addClass(className).removeAttr("style");
            }
            if (element.hasAttr("id")) {
                element.id(styles.rename(element.id()));
            }
            if (element.attr("href").startsWith("#")) {
                element.attr("href", "#" + styles.rename(element.attr("href").substring(1)));
            }
            for (Attribute attribute : element.attributes().asList()) {
                if (SVG_ATTRIBUTES.contains(attribute.getKey())) {
                    styles.safeValue(attribute.getValue())
                            .ifPresentOrElse(
                                    value -> element.attr(attribute.getKey(), value),
                                    () -> element.removeAttr(attribute.getKey()));
                }
            }
        }
    }
}
