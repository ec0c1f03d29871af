package dev.sagan.literature.outside;

import dev.sagan.references.Feed;
import dev.sagan.references.Unreadable;
import dev.sagan.references.WebAddress;
import dev.sagan.references.WebPage;
import java.time.LocalDate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** RSS and Atom feeds. The pages that they link to are not fetched. */
public record Feeds(PoliteClient client) implements Finder {
    private static final String ACCEPT = "application/atom+xml, application/rss+xml, application/xml;q=0.9, */*;q=0.5";

    @Override
    public void find(String query, @Nullable LocalDate since, Haul haul) throws FetchFailure {
        Fetched answer =
                client.get(WebAddress.parse(query).orElseThrow(), ACCEPT).requireOk();
        try {
            Feed.read(answer.body(), answer.contentType(), answer.address()).entries().stream()
                    .filter(entry -> !entry.replacement())
                    .flatMap(entry -> Stream.ofNullable(entry.reference()))
                    .filter(post -> since == null
                            || post.releasedOn() == null
                            || !post.releasedOn().isBefore(since))
                    .forEach(haul::add);
        } catch (Unreadable e) {
            throw FetchFailure.lasting("What " + answer.address().host() + " sent " + e.getMessage()
                    + new WebPage(answer.body(), answer.charset(), answer.address())
                            .feed()
                            .map(feed -> " It names this feed: " + feed.url())
                            .orElse(" Check the address."));
        }
    }
}
