package dev.sagan.literature;

import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static java.util.stream.Collectors.toMap;

import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.BeliefContent;
import dev.sagan.knowledge.Beliefs;
import dev.sagan.testing.StandInCatalogs;
import dev.sagan.workflow.Lab;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Points the shared server's library at a stand-in, and puts everything back afterwards. */
final class LibraryBench implements AutoCloseable {
    final StandInCatalogs site = new StandInCatalogs();

    private final List<StandInCatalogs> others = new ArrayList<>();

    LibraryBench() {
        reach(site.url(), List.of(site.host()));
    }

    /** A host of its own for this catalog, so that it need not wait for another's turn. */
    StandInCatalogs apart(Catalog catalog) {
        StandInCatalogs other = new StandInCatalogs();
        others.add(other);
        LibrarySettings settings = service(LibrarySettings.class);
        settings.setAddress(catalog, other.url());
        settings.setPrivateHosts(Stream.concat(settings.get().privateHosts().stream(), Stream.of(other.host()))
                .toList());
        return other;
    }

    /** Runs the daily job to its end. */
    JsonNode runJob() {
        String path = "/api/job-runs/"
                + owner().post("/api/lit-review/run", "").ok().path("jobRunId").asString();
        Lab.until(() -> !owner().get(path).ok().at("/job/completedAt").isNull());
        return owner().get(path).ok().path("job");
    }

    static Belief believe(String title) {
        return service(Beliefs.class).create(BeliefContent.of(title, null), Lab.OWNER);
    }

    private static void reach(String url, List<String> hosts) {
        Map<String, String> addresses = Stream.of(Catalog.values()).collect(toMap(Catalog::code, catalog -> url));
        owner().patch("/api/lit-settings", Map.of("addresses", addresses, "privateHosts", hosts, "checkCited", false))
                .ok();
    }

    /** The addresses stay, so that nothing which is still under way can turn to the real services. */
    @Override
    public void close() {
        service(PaperSources.class)
                .all()
                .forEach(source -> service(PaperSources.class).remove(source.id()));
        reach(site.url(), List.of());
        site.close();
        others.forEach(StandInCatalogs::close);
    }
}
