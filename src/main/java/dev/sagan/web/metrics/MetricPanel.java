package dev.sagan.web.metrics;

/** The metrics on an experiment's page: of its latest runs. */
public record MetricPanel(RunTable table, Charts charts, boolean hasEarlierRuns) {
    public String compareHref() {
        return ComparePage.href(table.rows().stream().map(row -> row.run().id()).toList());
    }
}
