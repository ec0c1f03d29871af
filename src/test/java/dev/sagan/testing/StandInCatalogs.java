package dev.sagan.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.URLDecoder;
import java.time.LocalDate;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;

/** Plays arXiv, doi.org, Semantic Scholar, Hacker News, OpenReview and any feed, on loopback, in the formats that they publish. */
public final class StandInCatalogs implements AutoCloseable {
    public static final String ARXIV = "/api/query";
    public static final String SCHOLAR = "/graph/v1/paper/search";
    public static final String NEWS = "/api/v1/search_by_date";

    public interface Answer {
        void send(HttpExchange exchange) throws IOException, InterruptedException;
    }

    /** The query is decoded. */
    public record Asked(String path, String query, String apiKey) {}

    private final HttpServer server;
    private final ExecutorService threads = Executors.newCachedThreadPool();
    private final Map<String, List<Answer>> answers = new ConcurrentHashMap<>();
    private final List<Asked> asked = new CopyOnWriteArrayList<>();

    public StandInCatalogs() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.setExecutor(threads);
        server.createContext("/", this::answer);
        server.start();
    }

    public String host() {
        return "127.0.0.1:" + server.getAddress().getPort();
    }

    public String url() {
        return "http://" + host();
    }

    /** In turn, and the last one from then on. Any other path is not found. */
    public StandInCatalogs on(String path, Answer... inTurn) {
        answers.put(path, new CopyOnWriteArrayList<>(inTurn));
        return this;
    }

    public List<Asked> asked() {
        return List.copyOf(asked);
    }

    private void answer(HttpExchange exchange) throws IOException {
        String path = exchange.getRequestURI().getPath();
        String query =
                URLDecoder.decode(Objects.toString(exchange.getRequestURI().getRawQuery(), ""), UTF_8);
        asked.add(new Asked(path, query, exchange.getRequestHeaders().getFirst("x-api-key")));
        List<Answer> waiting = answers.getOrDefault(path, List.of(status(404)));
        try (exchange) {
            (waiting.size() > 1 ? waiting.removeFirst() : waiting.getFirst()).send(exchange);
        } catch (InterruptedException closing) {
            Thread.currentThread().interrupt();
        }
    }

    /** The headers come as name, value, name, value. */
    public static Answer reply(int status, byte[] body, String... headers) {
        return exchange -> {
            for (int i = 0; i < headers.length; i += 2) {
                exchange.getResponseHeaders().add(headers[i], headers[i + 1]);
            }
            exchange.sendResponseHeaders(status, body.length == 0 ? -1 : body.length);
            exchange.getResponseBody().write(body);
        };
    }

    public static Answer status(int status, String... headers) {
        return reply(status, new byte[0], headers);
    }

    public static Answer text(String type, String body) {
        return reply(200, body.getBytes(UTF_8), "Content-Type", type);
    }

    public static Answer json(String body) {
        return text("application/json", body);
    }

    public static Answer arxivPage(int total, String... entries) {
        return text("application/atom+xml; charset=utf-8", """
                <?xml version="1.0" encoding="UTF-8"?>
                <feed xmlns="http://www.w3.org/2005/Atom" xmlns:arxiv="http://arxiv.org/schemas/atom">
                  <title type="html">ArXiv Query</title>
                  <id>http://arxiv.org/api/abc</id>
                  <opensearch:totalResults xmlns:opensearch="http://a9.com/-/spec/opensearch/1.1/">%d</opensearch:totalResults>
                  %s
                </feed>""".formatted(total, String.join("\n", entries)));
    }

    public static String arxivEntry(String id, LocalDate day, String title, String summary) {
        return """
                <entry>
                  <id>http://arxiv.org/abs/%1$s</id>
                  <updated>%2$sT17:00:00Z</updated>
                  <published>%2$sT17:00:00Z</published>
                  <title>%3$s</title>
                  <summary>  %4$s
                </summary>
                  <author><name>A. First</name></author>
                  <author><name>B. Second</name><arxiv:affiliation>A lab</arxiv:affiliation></author>
                  <link href="http://arxiv.org/abs/%1$s" rel="alternate" type="text/html"/>
                  <link title="pdf" href="http://arxiv.org/pdf/%1$s" rel="related" type="application/pdf"/>
                  <arxiv:primary_category term="cs.LG" scheme="http://arxiv.org/schemas/atom"/>
                  <category term="cs.LG" scheme="http://arxiv.org/schemas/atom"/>
                </entry>""".formatted(id, day, title, summary);
    }

    public static Answer rss(String items) {
        return text("application/rss+xml", """
                <?xml version="1.0" encoding="UTF-8"?>
                <rss version="2.0" xmlns:arxiv="http://arxiv.org/schemas/atom" xmlns:dc="http://purl.org/dc/elements/1.1/">
                  <channel><title>A feed</title><link>https://example.org/</link><description>Posts</description>%s</channel>
                </rss>""".formatted(items));
    }

    /** With a {@code next} of 0, it is the last page. */
    public static Answer scholarPage(int next, String title, String externalIds) {
        return json("""
                {"total": 2, "offset": 0, %s "data": [{"paperId": "%2$08x", "title": "%3$s", "abstract": null, "year": 2024,
                  "publicationDate": null, "venue": "Journal of Tests", "externalIds": {%4$s}, "openAccessPdf": null,
                  "url": "https://www.semanticscholar.org/paper/%2$08x", "authors": [{"authorId": "1", "name": "A. First"}]}]}
                """.formatted(next == 0 ? "" : "\"next\": " + next + ",", title.hashCode(), title, externalIds));
    }

    /** A story with no {@code url} is a question asked on the site itself. */
    public static Answer newsPage(int pages, String title, String url) {
        return json("""
                {"hits": [{"objectID": "4100", "title": "%s", "url": %s, "author": "someone", "story_text": null,
                  "created_at": "2026-03-01T09:00:00Z", "created_at_i": 1772355600}], "nbHits": %3$d, "nbPages": %3$d}
                """.formatted(title, url == null ? null : '"' + url + '"', pages));
    }

    public static Answer notes(String id, String title) {
        return json("""
                {"notes": [{"id": "%1$s", "forum": "%1$s", "cdate": 1758000000000, "pdate": 1769400000000, "content": {
                  "title": {"value": "%2$s"}, "authors": {"value": ["C. Third"]}, "abstract": {"value": "We look."},
                  "venue": {"value": "ICLR 2026 Poster"}, "pdf": {"value": "/pdf/0a1b.pdf"}}},
                  {"id": "r1", "forum": "%1$s", "replyto": "%1$s", "content": {"title": {"value": "Official review"}}}]}
                """.formatted(id, title));
    }

    public static Answer csl(String title) {
        return text("application/vnd.citationstyles.csl+json", """
                {"type": "journal-article", "title": "%s", "subtitle": [], "container-title": "Journal of Tests",
                 "abstract": "<jats:title>Abstract</jats:title><jats:p>It holds.</jats:p>",
                 "author": [{"given": "A.", "family": "First"}, {"name": "The Consortium"}], "issued": {"date-parts": [[2015, 5, 27]]}}
                """.formatted(title));
    }

    @Override
    public void close() {
        threads.shutdownNow();
        server.stop(0);
    }
}
