package dev.sagan.literature;

import static dev.sagan.testing.StandInCatalogs.ARXIV;
import static dev.sagan.testing.StandInCatalogs.NEWS;
import static dev.sagan.testing.StandInCatalogs.SCHOLAR;
import static dev.sagan.testing.StandInCatalogs.arxivEntry;
import static dev.sagan.testing.StandInCatalogs.arxivPage;
import static dev.sagan.testing.StandInCatalogs.csl;
import static dev.sagan.testing.StandInCatalogs.newsPage;
import static dev.sagan.testing.StandInCatalogs.rss;
import static dev.sagan.testing.StandInCatalogs.scholarPage;
import static dev.sagan.testing.StandInCatalogs.status;
import static dev.sagan.testing.StandInCatalogs.text;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.sagan.agents.AgentProviders;
import dev.sagan.cli.TestShell;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.ideation.IdeaSession;
import dev.sagan.ideation.IdeaSessions;
import dev.sagan.knowledge.Belief;
import dev.sagan.knowledge.LinkType;
import dev.sagan.knowledge.Links;
import dev.sagan.knowledge.Tie;
import dev.sagan.knowledge.Ties;
import dev.sagan.mcp.ToolClient;
import dev.sagan.references.Reference;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestServer;
import dev.sagan.timeline.Entity;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class LibraryTest {
    private static final String ITEMS = "/api/lit-items";
    private static final LocalDate TODAY = LocalDate.now(ZoneOffset.UTC);

    private final LibraryBench bench = new LibraryBench();
    private final Library library = service(Library.class);

    @TempDir
    Path folder;

    @AfterEach
    void restore() {
        bench.close();
    }

    private static String create(Map<String, Object> fields) {
        return owner().post(ITEMS, fields).ok().at("/litItem/id").asString();
    }

    private TestShell.Result sagan(String... arguments) {
        return TestShell.onSharedServer(folder).run(arguments);
    }

    @Test
    void theDailyJobRanksWhatItFindsAndReportsTheSourceThatFailed() {
        service(AgentProviders.class).disable();
        Belief belief = LibraryBench.believe("Zebrafish curricula reduce sycophancy in quokka probes");
        bench.apart(Catalog.ARXIV)
                .on(
                        ARXIV,
                        arxivPage(
                                2,
                                arxivEntry(
                                        "2612.10001v1",
                                        TODAY,
                                        "Tides on &lt;b&gt;Titan",
                                        "We survey lakes of methane."),
                                arxivEntry(
                                        "2612.10002v2",
                                        TODAY,
                                        "Zebrafish curricula revisited",
                                        "We train quokka probes. Zebrafish curricula do not reduce sycophancy.")));
        bench.apart(Catalog.HACKER_NEWS).on(NEWS, newsPage(1, "Wow, fish", "https://arxiv.org/pdf/2612.10002v1"));
        bench.apart(Catalog.SEMANTIC_SCHOLAR)
                .on(SCHOLAR, scholarPage(0, "Quokka probes at scale", "\"DOI\": \"10.1234/quokka\""));
        bench.apart(Catalog.OPENREVIEW).on("/notes/search", status(403));
        bench.site.on(
                "/rss",
                rss(
                        "<item><title>A post on gardens</title><link>https://example.org/gardens?utm_source=rss</link></item>"));
        for (String kind : List.of("hacker_news", "openreview", "arxiv", "semantic_scholar")) {
            owner().post("/api/lit-sources", Map.of("kind", kind, "query", "quokka"))
                    .ok();
        }
        assertThat(sagan("library", "source", "add", "feed", bench.site.url() + "/rss")
                        .exitCode())
                .isZero();

        JsonNode job = bench.runJob();

        assertThat(job.path("status").asString()).isEqualTo("completed");
        assertThat(job.path("note").asString())
                .contains(
                        "OpenReview: quokka failed. OpenReview is unavailable",
                        "4 new items from the other 4 sources",
                        "No agent is set up");
        JsonNode best = owner().get(ITEMS + "/suggested").ok().at("/litItems/0");
        assertThat(best.path("title").asString()).isEqualTo("Zebrafish curricula revisited");
        assertThat(best.path("relevanceReasonMd").asString()).contains("zebrafish", "Close to " + belief.marker());
        assertThat(best.path("threatReasonMd").asString())
                .isEqualTo("May cut against " + belief.marker() + ": “Zebrafish curricula do not reduce sycophancy.”");
        assertThat(library.named("10.1234/quokka").ranking().score())
                .isGreaterThan(library.named("2612.10001").ranking().score());
        assertThat(owner().get("/library?view=suggested").text())
                .contains("Papers may be missing", "Tides on &lt;b&gt;Titan");
        assertThat(owner().get("/library/" + best.path("id").asString()).text()).contains(belief.href());
        followPapersFrom(belief);
        assertThat(sagan("library", "source", "list").out())
                .contains("Failed. OpenReview is unavailable", "1 new of 1.");

        sagan("library", "mark", "example.org/gardens", "dismissed");
        service(PaperSources.class).all().stream()
                .filter(source -> source.kind() != PaperSource.Kind.FEED)
                .forEach(source -> owner().patch("/api/lit-sources/" + source.id(), Map.of("enabled", false))
                        .ok());
        assertThat(bench.runJob().path("note").asString()).startsWith("0 new items from 1 source.");
        assertThat(library.named("http://example.org/gardens/").shelf()).isEqualTo(LitItem.Shelf.DISMISSED);

        service(LibrarySettings.class).setPrivateHosts(List.of());
        job = bench.runJob();
        assertThat(job.path("status").asString()).isEqualTo("failed");
        assertThat(job.path("note").asString()).contains("is a private address").doesNotContain("new items");
    }

    private void followPapersFrom(Belief belief) {
        assertThat(owner().get(belief.href()).text())
                .contains("Zebrafish curricula revisited", "May undercut it")
                .doesNotContain("A post on gardens");
        assertThat(sagan("link", "add", "2612.10002v2", "threat", belief.marker())
                        .out())
                .startsWith("Linked: \"paper: Zebrafish curricula revisited\"");
        assertThat(sagan("ideate", "start", "paper", "10.1234/quokka").out()).startsWith("Quokka probes at scale");
    }

    @Test
    void aPaperIsAddedOnceHoweverItIsNamedAndAMergeLosesNothing() {
        bench.apart(Catalog.ARXIV).on(ARXIV, arxivPage(1, arxivEntry("2612.20001v3", TODAY, "The preprint", "S")));
        bench.site.on("/10.1234/final", csl("The journal's version"));
        assertThat(sagan("library", "add", "https://arxiv.org/pdf/2612.20001v1.pdf")
                        .out())
                .contains("Added: The preprint");
        assertThat(sagan("library", "add", "arXiv:2612.20001v2").out()).contains("already has it");
        assertThat(sagan("library", "add", "doi:10.1234/FINAL").out()).contains("Added: The journal's version");
        assertThat(owner().post(ITEMS + "/lookup", Map.of("reference", "10.1234/unregistered"))
                        .refusal())
                .isEqualTo("404 paper_not_found");
        LitItem preprint = library.named("2612.20001");
        LitItem journal = library.named("10.1234/final");
        owner().patch(
                        ITEMS + "/" + journal.id(),
                        Map.of("readState", "reading", "notesMd", "See table 2", "tags", List.of("mine")))
                .ok();
        owner().post("/api/comments", Map.of("entityKind", "lit_item", "entityId", journal.id(), "body", "A remark"))
                .ok();
        Belief belief = LibraryBench.believe("Merges keep links");
        service(Links.class).add(journal.entity(), LinkType.SUPPORTS, belief.entity(), null, Lab.OWNER);
        assertThat(owner().patch(ITEMS + "/" + preprint.id(), Map.of("doi", "10.1234/final"))
                        .refusal())
                .isEqualTo("409 duplicate_paper");

        JsonNode both = owner().post(
                        ITEMS, Map.of("title", "Either", "arxivId", "2612.20001v9", "doi", "10.1234/final"))
                .ok();

        assertThat(both.path("created").asBoolean()).isFalse();
        LitItem merged = library.get(journal.id());
        assertThat(merged)
                .extracting(
                        LitItem::id,
                        LitItem::title,
                        LitItem::readState,
                        LitItem::notesMd,
                        item -> item.reference().venue())
                .containsExactly(
                        preprint.id(), "The preprint", LitItem.ReadState.READING, "See table 2", "Journal of Tests");
        assertThat(owner().get(journal.href()).text()).contains("A remark", "mine");
        assertThat(service(Links.class).of(belief.entity()))
                .extracting(link -> link.from())
                .containsExactly(preprint.entity());
        assertThat(owner().get("/api/search?q=preprint").text())
                .contains(preprint.id().toString());
    }

    @Test
    void anEntryWithTheIdsOfTwoPapersMergesThemOnlyIfTheyCanBeOne() {
        String preprint = create(Map.of("title", "Kept preprint", "arxivId", "2612.40001"));
        String article = create(Map.of("title", "Kept article", "doi", "10.1234/kept"));
        String other = create(Map.of("title", "Another paper", "arxivId", "2612.40002", "doi", "10.1234/another"));
        Reference fromAFeed = Reference.titled("Both")
                .knownAs("2612.40001")
                .knownAs("10.1234/kept")
                .build()
                .orElseThrow();

        assertThat(service(Accessions.class).suggest(fromAFeed, "A feed").isNew())
                .isFalse();
        create(Map.of("title", "A slip", "arxivId", "2612.40001", "doi", "10.1234/another"));

        assertThat(Stream.of("2612.40001", "10.1234/kept", "10.1234/another"))
                .extracting(name -> library.named(name).id().toString())
                .containsExactly(preprint, article, other);
    }

    @Test
    void whatPointedToADuplicateFollowsItAndWhatBothHadGoesIntoTheNotes() {
        LitItem kept = library.named(create(Map.of("title", "Potoroo draft", "relevanceReasonMd", "For its method")));
        LitItem gone = library.named(create(Map.of("title", "Bettong final", "relevanceReasonMd", "For its data")));
        List.of(kept, gone).forEach(service(Bibliography.class)::of);
        service(Shelves.class).change(kept.id(), Lab.OWNER, edit -> edit.shelf(LitItem.Shelf.DISMISSED));
        Todo task = service(Todos.class)
                .create(
                        new TodoDetails("Read it", null, Details.Priority.NORMAL, null, gone.entity(), null),
                        TodoStatus.INBOX,
                        Lab.OWNER);
        IdeaSession session = service(IdeaSessions.class).start(gone.entity(), null, Lab.OWNER);

        LitItem merged = service(Shelves.class).merge(kept.id(), gone.id(), Lab.OWNER);
        Belief belief = LibraryBench.believe("An old page still links");
        service(Links.class).add(gone.entity(), LinkType.SUPPORTS, belief.entity(), null, Lab.OWNER);

        assertThat(merged.shelf()).isEqualTo(LitItem.Shelf.KEPT);
        assertThat(merged.notesMd())
                .isEqualTo("For its data\n\nA duplicate was exported as bettong. Cite it as potoroo.");
        assertThat(service(Ties.class).forOwner(kept.entity()))
                .extracting(Tie::other)
                .containsExactly(belief.entity(), task.entity());
        assertThat(service(IdeaSessions.class).get(session.id()).source()).isEqualTo(kept.entity());
    }

    @Test
    void theOriginalsRoutesKeepAQueueAndRefuseWhatIsAmiss() {
        String first = create(Map.of(
                "title", "Wombat one", "abstract", "A", "url", "https://example.org/book", "doi", "10.1234/chapter1"));
        String second = create(Map.of(
                "title",
                "Wombat two",
                "url",
                "https://example.org/book",
                "doi",
                "10.1234/chapter2",
                "relevanceReasonMd",
                "Mine"));
        JsonNode item = owner().patch(ITEMS + "/" + first, Map.of("queuePosition", 3))
                .ok()
                .path("litItem");
        owner().patch(ITEMS + "/" + second, Map.of("queuePosition", 3)).ok();

        assertThat(Stream.of("type", "abstract", "topic", "readState", "priority", "public", "queuePosition")
                        .map(name -> item.path(name).asString()))
                .containsExactly("paper", "A", "other", "unread", "normal", "false", "3");
        assertThat(owner().get(ITEMS + "?view=queue&q=wombat").ok().findValuesAsString("title"))
                .containsExactly("Wombat two", "Wombat one");
        service(Shelves.class).change(UUID.fromString(first), Lab.OWNER, ItemEdit::moveUp);
        assertThat(owner().get(ITEMS + "?view=queue&q=wombat").ok().findValuesAsString("title"))
                .containsExactly("Wombat one", "Wombat two");
        assertThat(owner().patch(ITEMS + "/" + first, Map.of("readState", "read"))
                        .ok()
                        .at("/litItem/queuePosition")
                        .isNull())
                .isTrue();

        assertThat(Stream.of(
                        Map.of("url", "https://example.org"),
                        Map.of("title", "T", "url", "javascript:alert(1)"),
                        Map.of("title", "T", "releasedOn", "2024-02-30")))
                .allSatisfy(fields ->
                        assertThat(owner().post(ITEMS, fields).refusal()).isEqualTo("400 invalid_input"));
        assertThat(owner().post("/api/lit-sources", Map.of("kind", "feed", "query", "x.com/i/lists/1"))
                        .text())
                .contains("X has no feeds");
        assertThat(TestClient.withoutApproveScope()
                        .patch("/api/lit-settings", Map.of("privateHosts", List.of(bench.site.host())))
                        .refusal())
                .isEqualTo("403 approve_scope_required");
    }

    @Test
    void zoterosNotesBecomeThePapersUnlessItHasSome() {
        String entry = "@misc{a, title = {Noted}, doi = {10.1234/noted}, annote = {Check rank 4}, annote = {%s}}";

        owner().post(ITEMS + "/import", Map.of("bibtex", entry.formatted("Off by 5\\%")))
                .ok();
        owner().post(ITEMS + "/import", Map.of("bibtex", entry.formatted("Later")))
                .ok();

        assertThat(library.named("10.1234/noted").notesMd()).isEqualTo("Check rank 4\n\nOff by 5%");
    }

    @Test
    void bibtexGoesInOnceAndComesOutUnderKeysThatStay() throws IOException {
        Path samples = Path.of("src/test/resources/library").toAbsolutePath();
        Path broken = Files.writeString(
                folder.resolve("a.bib"), Files.readString(samples.resolve("scholar.bib")) + "@misc{x, title={");

        assertThat(sagan("library", "import", samples.resolve("zotero.bib").toString())
                        .out())
                .contains("Added 3 papers.");
        TestShell.Result second = sagan("library", "import", broken.toString());
        assertThat(second.out()).contains("Added 2 papers. The library already had 1. 1 could not be read.", "Line 24");
        assertThat(second.exitCode()).isOne();

        owner().patch(ITEMS + "/" + library.named("1412.6980").id(), Map.of("title", "Adam, corrected"))
                .ok();
        String exported = sagan("library", "export").out();
        assertThat(exported)
                .contains(
                        "@misc{vaswani_attention_2023,",
                        "@article{kingma2014adam,\n  title = {Adam, corrected}",
                        "M{\\\"u}ller");
        assertThat(owner().post(ITEMS + "/import", Map.of("bibtex", exported))
                        .ok()
                        .path("added")
                        .asInt())
                .isZero();
        assertThat(owner().post(ITEMS + "/import", Map.of("bibtex", "TY  - JOUR"))
                        .text())
                .contains("holds no BibTeX entry");
    }

    @Test
    void citedPapersAreMarkedAndWhatCouldNotBeAskedIsNotCalledMissing() throws IOException {
        bench.apart(Catalog.ARXIV)
                .on(
                        ARXIV,
                        arxivPage(
                                2,
                                arxivEntry("2612.30001v1", TODAY, "Real Results on Numbats", "S"),
                                arxivEntry("2612.30002v1", TODAY, "Dust in Galaxies", "S")));
        bench.site.on("/10.1234/shut", status(403)).on(SCHOLAR + "/match", scholarPage(0, "Only a Title Given", ""));
        String text = """
                [Real results on numbats](https://arxiv.org/abs/2612.30001), [Numbats Cannot Count](https://arxiv.org/abs/2612.30002),
                doi:10.1234/invented, doi:10.1234/shut, and "Only a Title Given" (Roe et al., 2020).""";
        Experiment experiment = service(Experiments.class)
                .get(UUID.fromString(owner().post("/api/experiments", Map.of("title", "Numbats", "body", text))
                        .ok()
                        .at("/experiment/id")
                        .asString()));
        assertThat(owner().get(experiment.href()).text()).contains("5 not checked", "Look-ups are off");
        assertThat(bench.site.asked()).isEmpty();

        sagan("library", "settings", "--check-cited", "true");
        TestShell.Result checked = sagan(
                "library",
                "check",
                Files.writeString(folder.resolve("plan.md"), text).toString());

        assertThat(checked.exitCode()).isOne();
        assertThat(service(CitedPapers.class).on(Entity.experiment(experiment.id())))
                .extracting(CitedPaper::cited, CitedPaper::status)
                .containsExactly(
                        tuple("doi:10.1234/invented", CitedPaper.Status.NOT_FOUND),
                        tuple("Numbats Cannot Count", CitedPaper.Status.OTHER_TITLE),
                        tuple("doi:10.1234/shut", CitedPaper.Status.UNCHECKED),
                        tuple("Real results on numbats", CitedPaper.Status.FOUND),
                        tuple("Only a Title Given", CitedPaper.Status.FOUND));
        assertThat(owner().get(experiment.href()).text())
                .contains("1 not found", "arXiv:2612.30002 is “Dust in Galaxies”.");
    }

    @Test
    void aSearchAsksOnlyTheCatalogsThatAreOnAndNamesOneThatFails() {
        bench.apart(Catalog.SEMANTIC_SCHOLAR).on(SCHOLAR, scholarPage(0, "Dingo surveys", ""));
        assertThat(service(PaperSearch.class).about("dingo", 5))
                .isEqualTo(new PaperSearch.Outcome(List.of(), List.of()));
        assertThat(bench.site.asked()).isEmpty();

        service(PaperSources.class).add(PaperSource.Kind.SEMANTIC_SCHOLAR, "anything", null);
        service(PaperSources.class).add(PaperSource.Kind.ARXIV, "cs.LG", null);
        PaperSearch.Outcome outcome = service(PaperSearch.class).about("dingo", 5);

        assertThat(outcome.papers()).extracting(paper -> paper.title()).containsExactly("Dingo surveys");
        assertThat(outcome.failures()).singleElement().asString().contains("arXiv failed", "HTTP 404");
    }

    @Test
    void theOwnersAgentAddsQueuesAndReadsAPaper() throws IOException {
        bench.site.on("/post", text("text/html", "<title>Bilby diaries</title>"));
        Map<String, Object> paper = Map.of("paper", bench.site.url() + "/post");
        try (ToolClient tools = ToolClient.overHttp(TestServer.shared())) {
            tools.call("add_paper", paper);
            tools.call("mark_paper", Map.of("paper", bench.site.url() + "/post/", "queue", true));

            assertThat(tools.call("list_papers", Map.of("view", "queue", "words", "bilby"))
                            .findValuesAsString("title"))
                    .containsExactly("Bilby diaries");
            assertThat(tools.call("get_paper", paper).path("bibtex").asString()).startsWith("@misc{bilby,");
            assertThat(tools.call("check_cited_papers", Map.of("text", "Doe et al. (2020)"))
                            .findValuesAsString("status"))
                    .containsExactly("unchecked");
        }
    }
}
