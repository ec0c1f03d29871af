package dev.sagan.literature;

import dev.sagan.platform.Coded;
import java.time.Duration;

/** An outside service that knows papers. */
public enum Catalog implements Coded {
    ARXIV("arXiv", "https://export.arxiv.org", 3100),
    DOI("doi.org", "https://doi.org", 250),
    SEMANTIC_SCHOLAR("Semantic Scholar", "https://api.semanticscholar.org", 1100),
    HACKER_NEWS("Hacker News", "https://hn.algolia.com", 1000),
    OPENREVIEW("OpenReview", "https://api2.openreview.net", 2000);

    private final String label;
    private final String address;
    private final int pauseMillis;

    Catalog(String label, String address, int pauseMillis) {
        this.label = label;
        this.address = address;
        this.pauseMillis = pauseMillis;
    }

    public String label() {
        return label;
    }

    public String usualAddress() {
        return address;
    }

    /** Between the end of one request and the start of the next. */
    public Duration pause() {
        return Duration.ofMillis(pauseMillis);
    }
}
