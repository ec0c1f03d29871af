package dev.sagan.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import java.net.URI;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Document;

/** Follows the links between pages, so that a new page is checked without being listed. */
final class PageCrawl {
    private PageCrawl() {}

    /** Reads one page of each kind, by its path. A link that has the mark, in its text, is taken before others. */
    static Map<String, Document> from(TestClient reader, List<String> starts, String mark) {
        Map<String, Document> pages = new LinkedHashMap<>();
        Set<String> kinds = new HashSet<>();
        Deque<String> marked = new ArrayDeque<>(starts);
        Deque<String> others = new ArrayDeque<>();
        while (!marked.isEmpty() || !others.isEmpty()) {
            String path = (marked.isEmpty() ? others : marked).remove().replaceFirst("#.*", "");
            if (path.startsWith("/api/")
                    || !kinds.add(path.replaceFirst("\\?.*", "").replaceAll("[^/]*\\d[^/]*", "*"))) {
                continue;
            }
            Reply reply = reader.with("Accept", "text/html, */*").get(path);
            assertThat(reply.status()).as(path).isLessThan(500);
            if (reply.status() / 100 == 3) {
                others.add(URI.create(reply.header("Location")).getRawPath());
            } else if (isOwnPage(reply)) {
                Document page = Jsoup.parse(reply.text());
                pages.put(path, page);
                page.select("a[href~=^/(?!/)]")
                        .forEach(link -> (link.text().contains(mark) ? marked : others).add(link.attr("href")));
            }
        }
        return pages;
    }

    /** Uploaded HTML is none: it is served as it came, in a sandbox. */
    private static boolean isOwnPage(Reply reply) {
        return String.valueOf(reply.header("Content-Type")).startsWith("text/html")
                && !reply.header("Content-Security-Policy").contains("sandbox");
    }
}
