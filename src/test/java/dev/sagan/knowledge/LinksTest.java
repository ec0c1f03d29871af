package dev.sagan.knowledge;

import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.access.Account;
import dev.sagan.access.Memberships;
import dev.sagan.cli.TestShell;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.testing.Guests;
import dev.sagan.testing.TestClient;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import dev.sagan.timeline.Trail;
import dev.sagan.todos.Todo;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import dev.sagan.workflow.Lab;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Stream;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

class LinksTest {

    private static final String PRIVATE = "for-the-owner";

    @Test
    void eachOfTheSeventeenTypesJoinsTwoRecordsOnce() {
        Experiment from = file("From", null);
        Todo to = service(Todos.class).create(TodoDetails.of("To", null, null), TodoStatus.INBOX, Lab.OWNER);
        List<String> types = List.of(
                ("parent child sibling supports contradicts derives_from cites tests produces_evidence_for blocks answers "
                                + "duplicates method baseline background threat inspiration")
                        .split(" "));

        types.forEach(type -> link(from.id(), "todo", to.id(), type).ok());

        JsonNode edges =
                owner().get("/api/edges?entityKind=todo&entityId=" + to.id()).ok();
        assertThat(edges.path("incoming").findValuesAsString("type")).isEqualTo(types);
        assertThat(edges.path("outgoing")).isEmpty();
        assertThat(link(from.id(), "todo", to.id(), "cites").ok().path("edge").isNull())
                .isTrue();
        assertThat(link(from.id(), "belief", to.id(), "cites").refusal()).isEqualTo("404 not_found");
        assertThat(link(from.id(), "experiment", from.id(), "cites").text()).contains("cannot be linked to itself");
        assertThat(service(Trail.class)
                        .touched(
                                EntityKind.EXPERIMENT,
                                from.createdAt().plusMillis(1),
                                Instant.now().plusSeconds(60)))
                .as("a link is no work on it")
                .doesNotContain(from.id());
        String first = "/api/edges/" + edges.at("/incoming/0/id").asString();
        owner().send("DELETE", first, "").ok();
        assertThat(owner().send("DELETE", first, "").refusal()).isEqualTo("404 not_found");
        assertThat(service(RecordNames.class).require(" https://lab.example" + to.href() + "#comments "))
                .isEqualTo(to.entity());
    }

    @Test
    void aMentionLinksBackForAsLongAsItIsThere() {
        Experiment cited = file("Cited", null);
        String marker = "#" + cited.number();
        Experiment citing = file("Citing", "As in " + marker + ".");
        file("Only code", "`" + marker + "`, and " + marker + "0000");
        Belief belief = service(Beliefs.class)
                .create(BeliefContent.of("Held", null).with(BeliefPart.EVIDENCE, "See " + marker), Lab.OWNER);
        Experiment discussed = file("Discussed", null);
        owner().post(
                        "/api/comments",
                        Map.of("entityKind", "experiment", "entityId", discussed.id(), "body", "Like " + marker))
                .ok();

        assertThat(around(cited))
                .containsExactly("is mentioned in Held", "is mentioned in Citing", "came up in comments on Discussed");
        assertThat(around(citing)).containsExactly("mentions Cited");
        assertThat(owner().get(discussed.href()).text()).contains("<a href=\"/e/" + cited.number() + "\">");

        owner().patch("/api/experiments/" + citing.id(), Map.of("body", "On its own"))
                .ok();
        service(Beliefs.class)
                .edit(belief.id(), content -> content.with(BeliefPart.EVIDENCE, ""), Beliefs.Edit.by(Lab.OWNER));
        assertThat(around(cited)).containsExactly("came up in comments on Discussed");
    }

    @Test
    void aLineageHasEachExperimentBeforeItsFollowUps(@TempDir Path folder) {
        Experiment first = file("First", null);
        Experiment second = followUp(first, "Second");
        Experiment third = followUp(first, "Third");
        followUp(second, "Fourth");

        assertThat(service(FollowUpLineage.class).of(third.id()))
                .extracting(member ->
                        member.generation() + " " + member.experiment().title())
                .containsExactly("0 First", "1 Second", "2 Fourth", "1 Third");
        assertThat(Jsoup.parse(owner().get(third.href()).text())
                        .select("#family [aria-current]")
                        .text())
                .isEqualTo("Third");
        assertThat(TestShell.onSharedServer(folder)
                        .run("link", "lineage", "" + third.number())
                        .succeeded()
                        .out())
                .contains("\n    #", "Fourth");
    }

    @Test
    void aGuestMeetsNoRecordThatTheyMayNotReadAndNoPathThroughOne() {
        Experiment hidden = file(PRIVATE, null);
        Experiment shared = file("Shared", "After #" + hidden.number());
        Experiment beyond = file("Beyond", "After #" + hidden.number());
        Belief belief = service(Beliefs.class).create(BeliefContent.of("Shown belief", null), Lab.OWNER);
        Belief secret = service(Beliefs.class).create(BeliefContent.of(PRIVATE, null), Lab.OWNER);
        Entity centre = Entity.experiment(shared.id());
        file(PRIVATE, "After #" + shared.number());
        followUp(shared, PRIVATE);
        service(Experiments.class).edit(shared.id(), details -> details.testing(secret.id()));
        service(Links.class).add(centre, LinkType.SUPPORTS, belief.entity(), PRIVATE, Lab.OWNER);
        service(Links.class).add(secret.entity(), LinkType.CONTRADICTS, belief.entity(), null, Lab.OWNER);
        service(Links.class).add(centre, LinkType.CITES, Entity.experiment(hidden.id()), null, Lab.OWNER);
        Guests.Guest guest = Guests.of(centre, Account.Role.COLLABORATOR);
        Stream.of(belief.entity(), Entity.experiment(beyond.id()))
                .forEach(also -> service(Memberships.class).grant(Guests.theOwner(), guest.id(), also));
        String tail = "/experiment/" + shared.id();

        assertThat(owner().get("/graph" + tail).text()).contains(PRIVATE, "Beyond");
        assertThat(List.of(
                        "/shared" + tail,
                        "/graph" + tail,
                        "/api/graph" + tail,
                        "/api/edges?entityKind=experiment&entityId=" + shared.id()))
                .allSatisfy(path -> assertThat(guest.client().get(path).text())
                        .contains(belief.id().toString())
                        .doesNotContain(
                                PRIVATE,
                                "Beyond",
                                hidden.id().toString(),
                                secret.id().toString(),
                                " more"));
        assertThat(guest.client().get("/shared/belief/" + belief.id()).text())
                .contains("Shown belief", "Is supported by")
                .doesNotContain(PRIVATE);
        assertThat(guest.client().get("/e/" + shared.number()).header("Location"))
                .endsWith("/shared" + tail);
        assertThat(List.of("/e/" + hidden.number(), "/e/999999999", "/graph/belief/" + secret.id()))
                .allSatisfy(
                        path -> assertThat(guest.client().get(path).status()).isEqualTo(403));
    }

    private static TestClient.Reply link(UUID experiment, String toKind, UUID toId, String type) {
        return owner().post(
                        "/api/edges",
                        Map.of(
                                "fromKind",
                                "experiment",
                                "fromId",
                                experiment,
                                "toKind",
                                toKind,
                                "toId",
                                toId,
                                "type",
                                type));
    }

    private static List<String> around(Experiment experiment) {
        return owner().get("/api/graph/experiment/" + experiment.id())
                .ok()
                .path("ties")
                .valueStream()
                .map(tie -> tie.path("words").asString() + " "
                        + tie.at("/record/title").asString())
                .toList();
    }

    private static Experiment file(String title, String body) {
        return service(Experiments.class).create(Details.of(title, body, null, null), Status.PROPOSED, Lab.OWNER);
    }

    private static Experiment followUp(Experiment parent, String title) {
        JsonNode filed = owner().post("/api/experiments", Map.of("title", title, "parentExperimentId", parent.id()))
                .ok();
        return service(Experiments.class)
                .byNumber(filed.at("/experiment/number").asInt());
    }
}
