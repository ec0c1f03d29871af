package dev.sagan.journal;

import static dev.sagan.testing.TestClient.anonymous;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.access.Account;
import dev.sagan.agents.AgentProviders;
import dev.sagan.cli.TestShell;
import dev.sagan.experiments.Experiment;
import dev.sagan.platform.Json;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.Retractions;
import dev.sagan.testing.Guests;
import dev.sagan.testing.Guests.Guest;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestRepository;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** With no agent. Each test has days of its own, in the past. */
class JournalTest {
    private static final String LOG = "/api/daily-log";

    @TempDir
    Path folder;

    @BeforeEach
    void doWithoutAgents() {
        service(AgentProviders.class).disable();
    }

    @Test
    void anEntryIsEditedArchivedAndRestored() {
        String entry = LOG + "/" + add("2019-02-04", "note", "  First\r\nthought ");

        assertThat(bodies("2019-02-04")).containsExactly("First\nthought");
        assertThat(owner().patch(entry, Map.of("kind", "blocker"))
                        .ok()
                        .at("/entry/bodyMd")
                        .asString())
                .isEqualTo("First\nthought");
        assertThat(owner().patch(entry, Map.of("bodyMd", " ")).refusal()).isEqualTo("400 invalid_input");
        sagan("journal", "archive", entry.substring(LOG.length() + 1));
        assertThat(bodies("2019-02-04")).isEmpty();
        owner().patch(entry, Map.of("archived", false)).ok();
        assertThat(sagan("journal", "show", "--day", "2019-02-04")).contains("Blocker", "    First\n    thought");

        assertThat(owner().get(LOG + "?day=2019-02-30").refusal()).isEqualTo("400 invalid_query");
        assertThat(owner().post(LOG, Map.of("kind", "note", "bodyMd", "Soon", "day", "2999-01-01"))
                        .text())
                .contains("has not come yet");
        assertThat(owner().post(
                                LOG,
                                Map.of(
                                        "kind",
                                        "note",
                                        "bodyMd",
                                        "On what?",
                                        "entityKind",
                                        "todo",
                                        "entityId",
                                        UUID.randomUUID()))
                        .refusal())
                .isEqualTo("404 not_found");
    }

    @Test
    void entriesOfAnyDayAreFoundByTheirWords() {
        UUID older = add("2019-01-07", "decision", "Dropped the **Quokka** split: 50% of it is noise");
        UUID newer = add("2019-01-08", "note", "The quokka split has 500 rows");
        sagan(
                "journal",
                "archive",
                add("2019-01-09", "note", "A quokka split, by mistake").toString());

        assertThat(owner().get(LOG + "/entries?q=split+QUOKKA").ok().findValuesAsString("id"))
                .containsExactly(newer.toString(), older.toString());
        assertThat(sagan("journal", "find", "quokka", "50%"))
                .contains("2019-01-07  Decision")
                .doesNotContain("500 rows");
        assertThat(owner().get("/journal/note?q=quokka").text())
                .contains("500 rows")
                .doesNotContain("noise");
        assertThat(owner().get("/search/choices?q=quokka+kind:log_entry").text())
                .contains("/today/2019-01-07#entry-" + older, "Dropped the <mark>Quokka</mark> split")
                .doesNotContain("by mistake");
    }

    @Test
    void aSnapshotDrawsOnItsOwnDayAlone() {
        String day = "2019-03-05";
        assertThat(owner().post(LOG + "/clean-result/question", Map.of("day", day))
                        .refusal())
                .isEqualTo("409 empty_log");
        add("2019-03-04", "note", "Accuracy was 0.55 the day before");
        add(day, "note", "Accuracy is 0.71 with warm-up");
        add(day, "blocker", "Only one seed");

        assertThat(sagan("journal", "snapshot", "--day", day)).contains("?");
        assertThat(sagan("journal", "snapshot", "--day", day, "--answer", "Warm-up helps"))
                .contains("Warm-up helps", "0.71", "Only one seed")
                .doesNotContain("0.55");
        assertThat(owner().post(LOG + "/clean-result/save", Map.of("day", day, "bodyMd", "From 0.55 to 0.71"))
                        .refusal())
                .isEqualTo("400 unsourced_number");
        sagan("journal", "snapshot", "--day", day, "--save");
        sagan("journal", "snapshot", "--day", day, "--again", "--answer", "It may help", "--save");

        assertThat(bodies(day))
                .hasSize(3)
                .last()
                .asString()
                .contains("It may help")
                .doesNotContain("Warm-up helps");
    }

    @Test
    void aDigestIsRedraftedUntilItIsEditedAndItsLinkEndsAtOnce() throws IOException {
        add("2019-04-07", "decision", "Of the week before");
        add("2019-04-08", "note", "A private doubt");
        add("2019-04-14", "blocker", "No GPUs");
        sagan("schedule", "run", "weekly_digest", "--day", "2019-04-10");
        add("2019-04-08", "decision", "Use the small model");
        sagan("schedule", "run", "weekly_digest", "--day", "2019-04-14");
        assertThat(sagan("digest", "show", "--week", "2019-04-09"))
                .containsSubsequence("This week", "Use the small model", "Blockers and asks", "No GPUs")
                .doesNotContain("private doubt", "week before");

        Files.writeString(folder.resolve("digest.md"), "My own <b>words</b>, café\r\n", UTF_16);
        sagan(
                "digest",
                "edit",
                "--week",
                "2019-04-09",
                folder.resolve("digest.md").toString());
        assertThat(sagan("schedule", "run", "weekly_digest", "--day", "2019-04-14"))
                .contains("skipped");
        String link = URI.create(sagan("digest", "link", "--week", "2019-04-09").strip())
                .getPath();
        assertThat(anonymous().get(link).text()).contains("My own &lt;b&gt;words&lt;/b&gt;, café");

        String digest = "/api/weekly-digests/"
                + Json.MAPPER
                        .readTree(sagan("digest", "show", "--week", "2019-04-09", "--json"))
                        .at("/digest/id")
                        .asString();
        assertThat(owner().patch(digest, Map.of("bodyMd", "From an old tab", "baseRevision", 1))
                        .refusal())
                .isEqualTo("409 stale_revision");
        assertThat(TestClient.withoutApproveScope()
                        .patch(digest, Map.of("bodyMd", "A script's words"))
                        .refusal())
                .isEqualTo("403 approve_scope_required");
        assertThat(owner().patch(digest, Map.of("sentAt", true))
                        .ok()
                        .at("/digest/sentAt")
                        .isString())
                .isTrue();
        owner().send("DELETE", digest + "/share", Map.of()).ok();
        assertThat(anonymous().get(link).status()).isEqualTo(404);
    }

    @Test
    void aMentorSeesOnlyWhatWasSent() {
        UUID sent = add("2019-05-06", "clean_result", "Sent <script>finding</script>");
        UUID theirs = add("2019-05-06", "note", "For somebody else");
        add("2019-05-06", "clean_result", "Kept back");
        Guest mentor = Guests.of(new Entity(EntityKind.DAILY_LOG_ENTRY, sent), Account.Role.MENTOR);
        Guests.of(new Entity(EntityKind.DAILY_LOG_ENTRY, theirs), Account.Role.MENTOR);
        List<String> pages = List.of("/mentor/updates", "/mentor/daily/2019-05-06", "/shared/daily_log_entry/" + sent);

        assertThat(pages)
                .allSatisfy(page -> assertThat(read(mentor, page))
                        .contains("Sent &lt;script&gt;finding")
                        .doesNotContain("somebody else", "Kept back"));
        assertThat(mentor.client().get(LOG + "?day=2019-05-06").refusal()).isEqualTo("403 owner_required");
        assertThat(TestClient.withoutApproveScope()
                        .patch(LOG + "/" + sent, Map.of("bodyMd", "Changed"))
                        .refusal())
                .isEqualTo("403 approve_scope_required");

        mentor.client()
                .post(
                        "/api/comments",
                        Map.of("entityKind", "daily_log_entry", "entityId", sent, "body", "On how many seeds?"))
                .ok();
        assertThat(owner().get("/today/2019-05-06").text()).contains("Comments (1)");

        sagan("journal", "archive", sent.toString());
        assertThat(pages).allSatisfy(page -> assertThat(read(mentor, page)).doesNotContain("finding"));
    }

    @Test
    void anAcceptedResultIsLoggedAndItsRetractionReachesTheDigestsReaders() {
        Experiment experiment = Lab.run(
                Lab.plan("- {name: main, command: \"echo '[1, 2]' >out.json\", outputs: out.json}"),
                TestRepository.create(folder));
        sagan("promote", String.valueOf(experiment.number()), "useful");
        CleanResult result =
                service(CleanResults.class).ofExperiment(experiment.id()).getFirst();
        LogEntry entry = service(DailyLog.class).find(LogEntry.Kind.CLEAN_RESULT, "", 50, 0).stream()
                .filter(logged -> result.id().equals(logged.entityId()))
                .findFirst()
                .orElseThrow();
        String day = entry.day().toString();
        assertThat(sagan("journal", "show", "--trail", "--day", day))
                .contains("Moved #" + experiment.number() + " to completed");

        Guest mentor = Guests.of(entry.sendable(), Account.Role.MENTOR);
        assertThat(read(mentor, "/mentor/updates")).contains("Useful", "/shared/clean_result/" + result.id());
        sagan("schedule", "run", "weekly_digest", "--day", day);
        String link = URI.create(sagan("digest", "link", "--week", day).strip()).getPath();

        sagan("journal", "snapshot", "--day", day, "--again", "--answer", "It holds", "--save");
        Entity snapshot = new Entity(
                EntityKind.DAILY_LOG_ENTRY,
                service(Snapshots.class).find(entry.day()).orElseThrow().entryId());
        Guest reader = Guests.of(snapshot, Account.Role.MENTOR);
        assertThat(read(reader, "/mentor/daily/" + day)).contains("It holds").doesNotContain("retracted");

        service(Retractions.class).retract(result.id(), "The data leaked.", Lab.OWNER);

        assertThat(owner().get("/api/search?q=leaked+status:retracted").text()).contains(result.href(), "Retracted: ");
        assertThat(owner().get("/api/search?q=" + day.substring(0, 4) + "+kind:digest")
                        .text())
                .contains("Weekly digest");
        assertThat(read(mentor, "/mentor/updates"))
                .contains("Retracted", "The data leaked.")
                .doesNotContain("Useful");
        assertThat(anonymous().get(link).text()).contains("has been retracted since");
        assertThat(service(DailyLog.class).get(entry.id()).retracted()).isTrue();
        assertThat(read(reader, "/mentor/daily/" + day)).contains("Has a retracted result", "Do not rely on it");
        sagan("share", "withdraw", link);
    }

    private String sagan(String... arguments) {
        return TestShell.onSharedServer(folder).run(arguments).succeeded().out();
    }

    private static String read(Guest guest, String page) {
        TestClient.Reply reply = guest.client().get(page);
        assertThat(reply.status()).as(page).isEqualTo(200);
        return reply.text();
    }

    private static UUID add(String day, String kind, String text) {
        return UUID.fromString(owner().post(LOG, Map.of("day", day, "kind", kind, "bodyMd", text))
                .ok()
                .at("/entry/id")
                .asString());
    }

    private static List<String> bodies(String day) {
        return owner().get(LOG + "?day=" + day).ok().findValuesAsString("bodyMd");
    }
}
