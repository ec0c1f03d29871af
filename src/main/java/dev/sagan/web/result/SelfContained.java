package dev.sagan.web.result;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.sagan.platform.Sha256;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Base64;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jsoup.Jsoup;
import org.jsoup.nodes.DataNode;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.parser.Parser;
import org.springframework.core.io.ClassPathResource;

/** Rewrites a page so that it needs no server: what it would load goes inside it, and what would lead to the server goes. */
final class SelfContained {
    private static final String KATEX = "META-INF/resources/webjars/katex/0.18.11/";
    // What a stylesheet imports is for the live charts, which an export lacks.
    private static final Pattern IMPORT = Pattern.compile("@import[^;]*;");
    private static final Pattern FONT_SOURCES = Pattern.compile("src:url\\((fonts/[\\w-]+\\.woff2)\\)[^;}]*");

    private final Document page;

    SelfContained(String html) {
        this.page = Jsoup.parse(html);
        page.outputSettings().prettyPrint(false);
    }

    /** Passes all that a reader could see through a filter. */
    SelfContained filterText(UnaryOperator<String> filter) {
        page.nodeStream(TextNode.class).forEach(text -> text.text(filter.apply(text.getWholeText())));
        page.body()
                .forEach(element -> element.attributes()
                        .asList()
                        .forEach(attribute -> element.attr(attribute.getKey(), filter.apply(attribute.getValue()))));
        return this;
    }

    SelfContained embed(String address, String mediaType, byte[] content) {
        page.getElementsByAttributeValue("src", address).attr("src", dataAddress(mediaType, content));
        return this;
    }

    String html() {
        page.select("form, link[rel=icon]").remove();
        page.select("a").forEach(link -> {
            if (!link.attr("href").matches("(?is)(#|https?://|mailto:).*")) {
                link.unwrap();
            }
        });
        page.select("link[rel=stylesheet]")
                .forEach(link -> link.replaceWith(style(
                        IMPORT.matcher(text(link.attr("href").substring(1))).replaceAll(""))));
        page.select(".sheet[data-css]").forEach(sheet -> {
            page.head().appendChild(style(sheet.attr("data-css")));
            sheet.removeAttr("data-css");
        });
        embedIcons();
        String scripts = page.selectFirst("[data-tex]") == null ? "'none'" : embedKatex();
        requireNonNull(page.selectFirst("meta[charset]"))
                .after(new Element("meta")
                        .attr("http-equiv", "Content-Security-Policy")
                        .attr(
                                "content",
                                "default-src 'none'; style-src 'unsafe-inline'; img-src data:; font-src data:; base-uri 'none'; script-src "
                                        + scripts));
        return page.outerHtml();
    }

    private void embedIcons() {
        Document icons = Jsoup.parse(text("static/icons.svg"), Parser.xmlParser());
        for (Element use : page.select("svg.icon > use")) {
            Element symbol = requireNonNull(icons.getElementById(StringUtils.substringAfter(use.attr("href"), '#')));
            requireNonNull(use.parent()).attr("viewBox", symbol.attr("viewBox"));
            use.replaceWith(new DataNode(symbol.html()));
        }
    }

    /** Returns the hashes that allow its scripts, and no others. */
    private String embedKatex() {
        page.head()
                .appendChild(style(FONT_SOURCES
                        .matcher(text(KATEX + "dist/katex.min.css"))
                        .replaceAll(font ->
                                "src:url(" + dataAddress("font/woff2", bytes(KATEX + "dist/" + font.group(1))) + ")")));
        String library = "/*\n" + text(KATEX + "LICENSE") + "*/\n" + text(KATEX + "dist/katex.min.js");
        String typesetter = text("static/writeup.js");
        page.body().appendElement("script").appendChild(new DataNode(library));
        page.body().appendElement("script").attr("type", "module").appendChild(new DataNode(typesetter));
        return Stream.of(library, typesetter)
                .map(script -> "'sha256-"
                        + Base64.getEncoder().encodeToString(Sha256.newDigest().digest(script.getBytes(UTF_8))) + "'")
                .collect(joining(" "));
    }

    private static Element style(String css) {
        return new Element("style").appendChild(new DataNode(css));
    }

    private static String dataAddress(String mediaType, byte[] content) {
        return "data:" + mediaType + ";base64," + Base64.getEncoder().encodeToString(content);
    }

    /** With the line ends that a browser hashes. */
    private static String text(String resource) {
        return new String(bytes(resource), UTF_8).replace("\r\n", "\n");
    }

    private static byte[] bytes(String resource) {
        try {
            return new ClassPathResource(resource).getContentAsByteArray();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
