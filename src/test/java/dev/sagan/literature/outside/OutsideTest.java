package dev.sagan.literature.outside;

import static dev.sagan.testing.StandInCatalogs.ARXIV;
import static dev.sagan.testing.StandInCatalogs.NEWS;
import static dev.sagan.testing.StandInCatalogs.SCHOLAR;
import static dev.sagan.testing.StandInCatalogs.arxivEntry;
import static dev.sagan.testing.StandInCatalogs.arxivPage;
import static dev.sagan.testing.StandInCatalogs.csl;
import static dev.sagan.testing.StandInCatalogs.json;
import static dev.sagan.testing.StandInCatalogs.newsPage;
import static dev.sagan.testing.StandInCatalogs.notes;
import static dev.sagan.testing.StandInCatalogs.reply;
import static dev.sagan.testing.StandInCatalogs.rss;
import static dev.sagan.testing.StandInCatalogs.scholarPage;
import static dev.sagan.testing.StandInCatalogs.status;
import static dev.sagan.testing.StandInCatalogs.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.sagan.literature.Catalog;
import dev.sagan.references.ArxivId;
import dev.sagan.references.Doi;
import dev.sagan.references.Reference;
import dev.sagan.references.WebAddress;
import dev.sagan.testing.StandInCatalogs;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** The clock moves only when the client waits, so each pause is seen and none is spent. */
class OutsideTest {
    private static final LocalDate DAY = LocalDate.of(2026, 3, 2);

    private final StandInCatalogs site = new StandInCatalogs();
    private final List<Duration> waits = new ArrayList<>();
    private Instant now = Instant.parse("2026-03-02T06:00:00Z");
    private final PoliteClient client = new PoliteClient(
            new Turns(() -> now, this::pass),
            Patience.BACKGROUND,
            Set.of(site.host()),
            Stream.of(Catalog.values()).collect(toMap(catalog -> catalog, catalog -> site.url())),
            "the-owners-key");

    private void pass(Duration wait) {
        waits.add(wait);
        now = now.plus(wait);
    }

    @AfterEach
    void stop() {
        site.close();
    }

    private static List<Reference> read(Finder finder, String query) throws FetchFailure {
        Haul haul = new Haul(200);
        finder.find(query, DAY.minusDays(7), haul);
        return haul.references();
    }

    private List<Reference> feed(StandInCatalogs.Answer answer) throws FetchFailure {
        return read(new Feeds(client), site.on("/blog/feed", answer).url() + "/blog/feed");
    }

    private Fetched fetch(String path, Duration limit) throws FetchFailure {
        return new GuardedFetcher(Set.of(site.host()), limit)
                .get(WebAddress.parse(site.url() + path).orElseThrow(), "*/*", null);
    }

    @Test
    void arxivIsPagedSlowlyPastALimitAndAnEmptyPageUntilThePapersAreOld() throws FetchFailure {
        site.on(
                ARXIV,
                arxivPage(
                        900,
                        arxivEntry(
                                "2603.00001v2", DAY, "When n &lt; k:\n  a bound", "It holds for n&lt;k &amp; k&gt;2.")),
                status(429, "Retry-After", "40"),
                arxivPage(0),
                arxivPage(
                        900,
                        arxivEntry("2603.00002v1", DAY, "Second", "S"),
                        arxivEntry("2601.00003v1", DAY.minusDays(40), "Old", "S")));

        List<Reference> papers = read(new Arxiv(client), "cs.LG, cs.CL \"reward hacking\"");

        assertThat(papers)
                .extracting(
                        paper -> paper.arxivId().value(), Reference::title, Reference::abstractText, Reference::byline)
                .containsExactly(
                        tuple("2603.00001", "When n < k: a bound", "It holds for n<k & k>2.", "First and Second, 2026"),
                        tuple("2603.00002", "Second", "S", "First and Second, 2026"));
        assertThat(site.asked().getLast().query())
                .contains("search_query=(cat:cs.LG OR cat:cs.CL) AND all:\"reward hacking\"&", "start=1&");
        assertThat(waits).extracting(Duration::toMillis).containsExactly(0L, 3100L, 40_000L, 3100L);
        assertThat(site.asked()).extracting(StandInCatalogs.Asked::apiKey).containsOnlyNulls();
    }

    @Test
    void arxivsErrorsAndLastingEmptyPagesAreFailuresButNoResultsIsNone() throws FetchFailure {
        site.on(ARXIV, arxivPage(5, arxivEntry("2603.00001v1", DAY, "First", "S")), arxivPage(5));
        Haul haul = new Haul(200);
        assertThatThrownBy(() -> new Arxiv(client).find("cs.LG", DAY, haul))
                .hasMessageContaining("sent an empty page 3 times");
        assertThat(haul.references()).hasSize(1);

        site.on(
                ARXIV,
                arxivPage(
                        1,
                        "<entry><id>http://arxiv.org/api/errors#q</id><title>Error</title><summary>bad query</summary></entry>"));
        assertThatThrownBy(() -> read(new Arxiv(client), "ti:(")).hasMessage("arXiv refused the query: bad query");

        site.on(ARXIV, arxivPage(0));
        assertThat(read(new Arxiv(client), "nothing")).isEmpty();

        site.on(
                ARXIV,
                arxivPage(1, "<entry><title/></entry>"),
                arxivPage(1, arxivEntry("2603.00001v3", DAY, "Late", "S")));
        assertThat(new Arxiv(client).lookUp(List.of(new ArxivId("2603.00001"), new ArxivId("2603.99999"))))
                .containsOnlyKeys(new ArxivId("2603.00001"));
    }

    @Test
    void oneMalformedIdDoesNotHideTheOthers() throws FetchFailure {
        String refusal = "<entry><id>http://arxiv.org/api/errors#id</id><title>Error</title>"
                + "<summary>incorrect id format for 2603.0001</summary></entry>";
        site.on(ARXIV, arxivPage(1, refusal), arxivPage(1, arxivEntry("2603.00001v1", DAY, "Real", "S")));

        assertThat(new Arxiv(client).lookUp(List.of(new ArxivId("2603.0001"), new ArxivId("2603.00001"))))
                .containsOnlyKeys(new ArxivId("2603.00001"));
        assertThat(site.asked().getLast().query()).contains("id_list=2603.00001&");
    }

    @Test
    void aHostInTroubleIsTriedThriceAndOneThatAsksForAnHourIsLeftAlone() {
        site.on(NEWS, status(503));
        assertThatThrownBy(() -> read(new HackerNews(client), "llm")).hasMessageContaining("HTTP 503");
        assertThat(waits).extracting(Duration::toSeconds).containsExactly(0L, 5L, 20L);

        site.on(NEWS, status(429, "Retry-After", "Mon, 02 Mar 2026 07:01:45 GMT"));
        assertThatThrownBy(() -> read(new HackerNews(client), "llm"))
                .hasMessageContaining("left alone for another 1 h");
        assertThatThrownBy(() -> read(new HackerNews(client), "other")).hasMessageContaining("left alone");
        assertThat(site.asked()).hasSize(4);
    }

    @Test
    void semanticScholarIsPagedWithItsKeyWhichNoRedirectCarriesOff() throws FetchFailure {
        site.on(
                SCHOLAR,
                scholarPage(1, "One", "\"ArXiv\": \"2401.00001\", \"DOI\": \"10.1234/AB\""),
                scholarPage(0, "Two", ""),
                json("{\"total\": 0, \"offset\": 0}"));

        assertThat(read(new SemanticScholar(client), "fine-tuning"))
                .extracting(Reference::title, Reference::arxivId, Reference::doi)
                .containsExactly(
                        tuple("One", new ArxivId("2401.00001"), new Doi("10.1234/ab")), tuple("Two", null, null));
        assertThat(site.asked().getLast().query())
                .contains("query=fine tuning", "offset=1", "publicationDateOrYear=2026-02-23:");
        assertThat(site.asked().getLast().apiKey()).isEqualTo("the-owners-key");
        assertThat(read(new SemanticScholar(client), "nothing")).isEmpty();

        site.on(SCHOLAR, json("{\"message\": \"Internal\"}"));
        assertThatThrownBy(() -> read(new SemanticScholar(client), "x"))
                .hasMessageContaining("form that Sagan does not know");

        try (StandInCatalogs other = new StandInCatalogs()) {
            site.on("/moved", status(302, "Location", other.url() + "/there"));
            new GuardedFetcher(Set.of("127.0.0.1"), Duration.ofMinutes(1))
                    .get(WebAddress.parse(site.url() + "/moved").orElseThrow(), "*/*", "key");
            assertThat(other.asked()).containsExactly(new StandInCatalogs.Asked("/there", "", null));
        }
    }

    @Test
    void hackerNewsAndOpenReviewSayWhenTheyGiveNothing() throws FetchFailure {
        site.on(
                NEWS,
                newsPage(2, "A paper", "https://arxiv.org/pdf/2401.00001v2"),
                newsPage(2, "Ask HN: evals?", null));
        assertThat(read(new HackerNews(client), "evals"))
                .extracting(Reference::type, story -> story.link().orElseThrow())
                .containsExactly(
                        tuple(Reference.Type.PAPER, "https://arxiv.org/abs/2401.00001"),
                        tuple(Reference.Type.FORUM_POST, "https://news.ycombinator.com/item?id=4100"));
        assertThat(site.asked().getLast().query()).contains("tags=story", "created_at_i>1771804800", "page=1");
        site.on(
                NEWS,
                json(
                        "{\"hits\": [], \"nbPages\": 0, \"message\": \"you can only fetch the 1000 hits for this query\"}"));
        assertThatThrownBy(() -> read(new HackerNews(client), "a")).hasMessageContaining("1000 hits");

        site.on("/notes", notes("Ab1", "Accepted"), json("{\"notes\": []}"), status(403));
        assertThat(read(new OpenReview(client), "ICLR.cc/2026/Conference"))
                .extracting(
                        Reference::title, Reference::venue, paper -> paper.url().url())
                .containsExactly(tuple("Accepted", "ICLR 2026 Poster", "https://openreview.net/forum?id=Ab1"));
        assertThatThrownBy(() -> read(new OpenReview(client), "ICLR.cc/2018/Conference"))
                .hasMessageContaining("shows no paper of this venue");
        assertThatThrownBy(() -> read(new OpenReview(client), "ICLR.cc/2026/Conference"))
                .hasMessageContaining("unavailable");
        site.on("/notes/search", notes("Cd2", "Searched"));
        assertThat(read(new OpenReview(client), "reward hacking"))
                .extracting(Reference::title)
                .containsExactly("Searched");
    }

    @Test
    void readsArxivsDailyFeedAndABlogs() throws FetchFailure {
        String announced = """
                <item><title>%s</title><link>https://arxiv.org/abs/%2$s</link><guid isPermaLink="false">oai:arXiv.org:%2$sv1</guid>
                <description>arXiv:%2$sv1 Announce Type: %3$s
                Abstract: For n&lt;k it holds.</description><pubDate>Mon, 02 Mar 2026 00:00:00 -0500</pubDate>
                <arxiv:announce_type>%3$s</arxiv:announce_type><dc:creator>J\\"org First, B. Second</dc:creator></item>""";
        assertThat(feed(rss(announced.formatted("New", "2603.00001", "cross")
                        + announced.formatted("Again", "2401.00002", "replace-cross"))))
                .extracting(Reference::title, Reference::authors, Reference::abstractText)
                .containsExactly(tuple("New", List.of("Jörg First", "B. Second"), "For n<k it holds."));
        assertThat(feed(rss(""))).isEmpty();

        String blog = """

                <?xml version="1.0" encoding="ISO-8859-1"?>
                <feed xmlns="http://www.w3.org/2005/Atom"><title>Blog</title>
                <entry><id>1</id><title>The &lt;think&gt; café&nbsp;&amp; more</title>
                  <link href="../posts/1"/><updated>2026-03-01T10:00:00Z</updated>
                  <content type="html">&lt;p&gt;One&lt;/p&gt;&lt;script&gt;x()&lt;/script&gt;&lt;p&gt;two&lt;/p&gt;</content></entry>
                <entry><id>2</id><title>Undated</title><link href="javascript:alert(1)"/></entry>
                <entry><id>3</id><title>Old</title><updated>2020-01-01T10:00:00Z</updated></entry></feed>""";
        assertThat(feed(reply(200, blog.getBytes(ISO_8859_1), "Content-Type", "text/xml")))
                .extracting(Reference::title, post -> post.link().orElse(null), Reference::abstractText)
                .containsExactly(
                        tuple("The <think> café & more", site.url() + "/posts/1", "One two"),
                        tuple("Undated", null, null));
    }

    @Test
    void anEndlessNameOrIdStallsNoReading() throws FetchFailure {
        String item = "<item><title>Post</title><dc:creator>" + "@".repeat(500_000) + "</dc:creator></item>";
        site.on(
                "/page",
                text(
                        "text/html",
                        "<title>Page</title><meta name=citation_arxiv_id content=" + "a.".repeat(50_000) + ">"));

        assertThat(feed(rss(item))).extracting(Reference::title).containsExactly("Post");
        assertThat(new Descriptions(client)
                        .of(WebAddress.parse(site.url() + "/page").orElseThrow()))
                .map(Reference::title)
                .contains("Page");
    }

    @Test
    void noEntityOrDtdIsResolvedAndWhatIsNoFeedIsAFailure() throws FetchFailure {
        String channel =
                "<rss version=\"0.91\"><channel><title>t</title><item><title>%s</title></item></channel></rss>";
        assertThatThrownBy(() -> feed(text(
                        "text/xml",
                        "<!DOCTYPE rss [<!ENTITY e SYSTEM \"" + site.url() + "/entity\">]>"
                                + channel.formatted("&e;"))))
                .hasMessageContaining("declares XML entities");
        assertThat(feed(text(
                        "text/xml", "<!DOCTYPE rss SYSTEM \"" + site.url() + "/dtd\">" + channel.formatted("Plain"))))
                .extracting(Reference::title)
                .containsExactly("Plain");
        assertThat(site.asked()).extracting(StandInCatalogs.Asked::path).containsOnly("/blog/feed");

        assertThatThrownBy(() -> feed(text("text/xml", channel.substring(0, 60))))
                .hasMessageContaining("cut short");
        assertThatThrownBy(() -> feed(status(200))).isInstanceOf(FetchFailure.class);
        assertThatThrownBy(() -> feed(
                        text("text/html", "<!doctype html><link rel=alternate type=application/rss+xml href=/rss>")))
                .hasMessageContaining("web page, not a feed. It names this feed: " + site.url() + "/rss");
    }

    @Test
    void aPrivateAddressIsRefusedUnlessAllowedAlsoAfterARedirect() {
        try (StandInCatalogs other = new StandInCatalogs()) {
            site.on("/away", status(301, "Location", other.url() + "/")).on("/loop", status(302, "Location", "loop"));
            site.on("/odd", status(302, "Location", "mailto:a@example.org"));

            for (String url :
                    List.of(other.url(), other.url().replace("127.0.0.1", "localhost"), site.url() + "/away")) {
                assertThatThrownBy(() -> read(new Feeds(client), url)).hasMessageContaining("is a private address");
            }
            assertThat(other.asked()).isEmpty();
            assertThatThrownBy(() -> fetch("/loop", Duration.ofMinutes(1))).hasMessageContaining("more than 5 times");
            assertThatThrownBy(() -> fetch("/odd", Duration.ofMinutes(1))).hasMessageContaining("no web address");
        }
    }

    @Test
    void anAnswerHasLimitsOfSizeAndTime() throws IOException {
        ByteArrayOutputStream packed = new ByteArrayOutputStream();
        try (GZIPOutputStream gzip = new GZIPOutputStream(packed)) {
            gzip.write(new byte[(GuardedFetcher.LARGEST_MIB << 20) + 1]);
        }
        site.on("/large", reply(200, packed.toByteArray(), "Content-Encoding", "gzip"))
                .on("/endless", exchange -> {
                    exchange.sendResponseHeaders(200, 0);
                    exchange.getResponseBody().write("<rss>".getBytes(UTF_8));
                    exchange.getResponseBody().flush();
                    new CountDownLatch(1).await();
                });

        site.on("/headers", status(200, "Padding", "x".repeat(200_000)));

        assertThatThrownBy(() -> fetch("/headers", Duration.ofMinutes(1))).isInstanceOf(FetchFailure.class);
        assertThatThrownBy(() -> fetch("/large", Duration.ofMinutes(1))).hasMessageContaining("more than 16 MiB");
        assertThatThrownBy(() -> fetch("/endless", Duration.ofMillis(200)))
                .hasMessageContaining("did not finish answering");
    }

    @Test
    void aDoiOrAPageDescribesItsPaper() throws FetchFailure {
        site.on("/10.1234/a<b>", status(302, "Location", "/works/1")).on("/works/1", csl("On <i>E. coli</i>"));
        site.on("/10.1234/closed", status(302, "Location", "/publisher")).on("/publisher", status(403));
        site.on("/file", text("application/pdf", "%PDF-1.7")).on("/page", text("text/html", """
                <title>Site</title><meta name="citation_title" content="A &amp; B"><meta name="citation_author" content="First, A.">
                <meta name="citation_doi" content="10.1234/AB"><meta name="citation_publication_date" content="2024/3/9">"""));
        Descriptions descriptions = new Descriptions(client);

        assertThat(descriptions.of(new Doi("10.1234/a<b>")).orElseThrow())
                .extracting(Reference::title, Reference::authors, Reference::abstractText, Reference::releasedOn)
                .containsExactly(
                        "On E. coli", List.of("A. First", "The Consortium"), "It holds.", LocalDate.of(2015, 5, 27));
        assertThat(descriptions.of(new Doi("10.1234/none"))).isEmpty();
        assertThat(descriptions.of(new Doi("10.1234/closed")).map(Reference::isBare))
                .contains(true);
        assertThat(descriptions
                        .of(WebAddress.parse(site.url() + "/page").orElseThrow())
                        .orElseThrow())
                .extracting(Reference::title, Reference::byline, Reference::doi)
                .containsExactly("A & B", "A. First, 2024", new Doi("10.1234/ab"));
        assertThat(descriptions
                        .of(WebAddress.parse(site.url() + "/file").orElseThrow())
                        .flatMap(Reference::pdfLink))
                .contains(site.url() + "/file");
    }
}
