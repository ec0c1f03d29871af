package dev.sagan.references;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;
import org.jsoup.nodes.Element;
import org.jspecify.annotations.Nullable;

/** What a page says of itself, in the tags that Google Scholar reads, Dublin Core and Open Graph. */
public final class WebPage {
    private static final Map<String, Reference.Type> SITES = Map.of(
            "github.com", Reference.Type.REPO,
            "gitlab.com", Reference.Type.REPO,
            "youtube.com", Reference.Type.VIDEO,
            "youtu.be", Reference.Type.VIDEO,
            "lesswrong.com", Reference.Type.FORUM_POST,
            "alignmentforum.org", Reference.Type.FORUM_POST,
            "news.ycombinator.com", Reference.Type.FORUM_POST,
            "reddit.com", Reference.Type.FORUM_POST,
            "substack.com", Reference.Type.NEWSLETTER);

    private final Document page;
    private final WebAddress address;

    public WebPage(byte[] html, @Nullable Charset charset, WebAddress address) {
        try {
            this.page =
                    Jsoup.parse(new ByteArrayInputStream(html), charset == null ? null : charset.name(), address.url());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        this.address = address;
    }

    /** What a page at this address is likely to be. */
    public static Reference.Type typeAt(WebAddress address) {
        return SITES.entrySet().stream()
                .filter(site -> ("." + address.host()).endsWith("." + site.getKey()))
                .map(Map.Entry::getValue)
                .findFirst()
                .orElse(Reference.Type.BLOG_POST);
    }

    public Reference.Builder reference() {
        String title = first("citation_title", "dc.title", "og:title");
        String date = first("citation_publication_date", "citation_date", "dc.date", "article:published_time");
        Reference.Builder reference = Reference.titled(title.isEmpty() ? page.title() : title)
                .type(all("citation_title").isEmpty() ? typeAt(address) : Reference.Type.PAPER)
                .authors(Stream.concat(
                                all("citation_author").stream()
                                        .map(name -> name.replaceFirst("^([^,]+), ?([^,]+)$", "$2 $1")),
                                all("citation_author").isEmpty()
                                        ? all("dc.creator", "author").stream()
                                        : Stream.empty())
                        .toList())
                .abstractText(first("citation_abstract", "dc.description", "og:description", "description"))
                .venue(first("citation_journal_title", "citation_conference_title"))
                .year(date.matches("\\d{4}.*") ? Integer.valueOf(date.substring(0, 4)) : null)
                .releasedOn(Words.day(date))
                .knownAs(first("citation_arxiv_id"))
                .knownAs(address.url());
        Doi.parse(first("citation_doi", "dc.identifier")).ifPresent(doi -> reference.knownAs(doi.value()));
        address.resolve(first("citation_pdf_url")).ifPresent(pdf -> reference.pdfUrl(pdf.url()));
        return reference;
    }

    /** The feed that it names. */
    public Optional<WebAddress> feed() {
        return page.select("link[rel=alternate][type~=(?i)(rss|atom)\\+xml]").stream()
                .findFirst()
                .flatMap(link -> address.resolve(link.attr("href")));
    }

    private String first(String... names) {
        return all(names).stream().findFirst().orElse("");
    }

    /** Under the first of these names that it has. */
    private List<String> all(String... names) {
        return Stream.of(names)
                .map(name -> page.select("meta[name=" + name + "], meta[property=" + name + "]").stream()
                        .map((Element tag) -> Words.line(tag.attr("content")))
                        .filter(content -> !content.isEmpty())
                        .toList())
                .filter(contents -> !contents.isEmpty())
                .findFirst()
                .orElse(List.of());
    }
}
