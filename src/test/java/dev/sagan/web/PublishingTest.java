package dev.sagan.web;

import static dev.sagan.platform.schema.Tables.EXPERIMENTS;
import static dev.sagan.platform.schema.Tables.TRAIL_ENTRIES;
import static dev.sagan.testing.TestServer.service;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.artifacts.Artifact;
import dev.sagan.cli.TestShell;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.FollowUps;
import dev.sagan.platform.SaganHome;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.imageio.ImageIO;
import org.jooq.DSLContext;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Figures, versions, retraction and export, as the API, the command line and the pages give them. */
class PublishingTest {
    private static final String SVG =
            "<?xml version=\"1.0\"?><!DOCTYPE svg SYSTEM \"svg11.dtd\"><svg xmlns=\"http://www.w3.org/2000/svg\"/>";
    private static final String PLAN = Lab.plan("""
            command: mkdir out && cp scores.csv drawn.svg out
            outputs: [out]
            """) + """

            ```predictions
            - {id: H1, claim: It scores, data: out/scores.csv, value: score, estimate: mean, cluster: seed, expect: '> 0'}
            ```
            """;

    @TempDir
    static Path folder;

    private static TestRepository repository;
    private static Experiment experiment;

    private final TestClient owner = TestClient.owner();
    private final TestShell shell = TestShell.onSharedServer(folder);

    @BeforeAll
    static void runAnExperiment() {
        TestServer.shared();
        repository = TestRepository.create(folder.resolve("repository"))
                .write("scores.csv", "seed,score\n1,4\n2,5\n3,6\n")
                .write("drawn.svg", SVG);
        repository.commit();
        experiment = Lab.run(PLAN, repository);
    }

    @Test
    void anUploadIsStoredOnlyIfItIsAnImageAndIsServedInert() throws IOException {
        assertThat(owner.post("/api/figures", upload("<html><script>x()</script>"))
                        .text())
                .contains("a.png is not a PNG, JPEG or SVG image");
        assertThat(owner.post("/api/figures", Map.of("name", "a.png", "content", "%%"))
                        .text())
                .contains("base 64");

        for (String format : List.of("png", "jpeg")) {
            ByteArrayOutputStream bytes = new ByteArrayOutputStream();
            ImageIO.write(new BufferedImage(2, 2, BufferedImage.TYPE_INT_RGB), format, bytes);
            assertThat(owner.post("/api/figures", Map.of("name", "unnamed", "content", bytes.toByteArray()))
                            .ok()
                            .at("/figure/mediaType")
                            .asString())
                    .isEqualTo("image/" + format);
        }

        String url =
                owner.post("/api/figures", upload(SVG)).ok().at("/figure/url").asString();
        Reply image = owner.get(url);
        assertThat(image.text()).isEqualTo(SVG);
        assertThat(image.header("Content-Type")).isEqualTo("image/svg+xml");
        assertThat(image.header("Content-Security-Policy")).contains("default-src 'none'", "sandbox");
        assertThat(TestClient.anonymous().get(url).status()).isEqualTo(401);
        assertThat(shell.run(
                                "result",
                                "upload",
                                Files.writeString(folder.resolve("a.svg"), SVG).toString())
                        .succeeded()
                        .out())
                .contains("{{figure image upload="
                        + url.substring("/api/figures/".length()).substring(0, 12) + "}}");
    }

    @Test
    void versionsAreComparedAndAnExportHoldsItsFiguresAndNothingOfTheServer() throws IOException {
        String id = write(experiment, "First words.");
        String token = "hf_" + "a".repeat(34);
        owner.patch(
                        "/api/clean-results/" + id,
                        Map.of(
                                "bodyMd",
                                "It scored {{H1}} in " + repository.folder() + "/out with " + token
                                        + ".\n\n{{figure scatter file=out/scores.csv x=seed y=score}}\n\n"
                                        + "{{figure image file=out/drawn.svg}} By the job."))
                .ok();

        assertThat(shell.run("result", "diff", id).succeeded().out())
                .contains("--- version 1", "-First words.", "+It scored 5.00", "+{{figure image file=out/drawn.svg}}");
        assertThat(owner.get("/api/clean-results/" + id + "/diff?to=3").text()).contains("There is no version 3");
        assertThat(Visitor.signedIn(TestServer.shared()).read("/clean-results/" + id + "/versions/1"))
                .contains("First words.", "Restore this version");

        Path file = folder.resolve("result.html");
        shell.run("result", "export", id, file.toString()).succeeded();
        assertThat(Files.readString(file))
                .contains(
                        "Draft. ",
                        "class=\"plot\"",
                        "src=\"data:image/svg+xml;base64,",
                        "Not checked",
                        "By the job.",
                        "popovertarget",
                        "…/out",
                        "Reproducibility")
                .doesNotContain(
                        token,
                        folder.toString(),
                        service(SaganHome.class).root().toString(),
                        "/api/",
                        "href=\"/",
                        "_csrf",
                        "<script");
        assertThat(shell.run("result", "export", id, file.toString()).err()).contains("is in the way");
    }

    @Test
    void aRetractionFlagsWhatCitesTheResultUntilItIsUndone() {
        Experiment cited = Lab.run(PLAN, repository);
        String number = String.valueOf(cited.number());
        CleanResult result =
                service(CleanResults.class).ofExperiment(cited.id()).getFirst();
        String path = "/api/clean-results/" + result.id();
        Experiment mentioning = Lab.propose(PLAN.replace("See what happens", "Extend #" + number), repository);
        Experiment taking = Lab.propose(
                Lab.plan("command: 'true'\ninputs: {scores: '#" + number + "/"
                        + Lab.jobs(cited).getFirst().label() + "/out/scores.csv'}"),
                repository);
        String linking = write(experiment, "As in [that](" + result.href() + ").");
        write(experiment, "<div style=\"color: #" + number + "\">Unlike #" + number + "0.</div>");
        Visitor visitor = Visitor.signedIn(TestServer.shared());

        assertThat(TestClient.withoutApproveScope()
                        .post(path + "/retract", Map.of("reason", "No"))
                        .refusal())
                .isEqualTo("403 approve_scope_required");
        assertThat(visitor.submit(result.href() + "/retraction", Map.of("reason", " ", "undo", false))
                        .text())
                .contains("Give a reason");
        assertThat(shell.run("result", "retract", number, "--reason", "A <leak>")
                        .succeeded()
                        .out()
                        .lines())
                .hasSize(4)
                .anyMatch(line -> line.contains("takes as inputs"))
                .anyMatch(line -> line.contains("Its plan mentions"));

        assertThat(owner.get(path).ok().at("/cleanResult/status").asString()).isEqualTo("retracted");
        assertThat(owner.post(path + "/retract", Map.of("reason", "Again")).refusal())
                .isEqualTo("409 wrong_status");
        assertThat(shell.run("promote", number, "useful").err()).contains("is retracted");
        assertThat(visitor.read(result.href())).contains("Do not rely on this result", "A &lt;leak&gt;");
        assertThat(visitor.read(cited.href())).contains("Retracted");
        assertThat(owner.get(path + "/export.html").text()).contains("<title>Retracted. ", "A &lt;leak&gt;");
        assertThat(List.of(mentioning.href(), taking.href(), "/clean-results/" + linking))
                .allSatisfy(
                        page -> assertThat(visitor.read(page)).contains("Cites a retracted result", "A &lt;leak&gt;"));
        assertThat(visitor.read("/")).contains(result.id() + "-" + mentioning.id(), result.id() + "-" + linking);

        visitor.send(result.href() + "/retraction/seen", Map.of("citing", mentioning.id()));
        assertThat(visitor.read("/"))
                .doesNotContain(result.id() + "-" + mentioning.id())
                .contains(result.id() + "-" + taking.id());
        assertThat(visitor.read(mentioning.href()))
                .contains("Cites a retracted result")
                .doesNotContain("Mark as seen");

        visitor.send(result.href() + "/retraction", Map.of("reason", "No leak after all", "undo", true));
        assertThat(owner.get(path).ok().at("/cleanResult/status").asString()).isEqualTo("reviewing");
        assertThat(visitor.read(taking.href())).doesNotContain("Cites a retracted result");
        assertThat(visitor.read("/")).doesNotContain(result.id() + "-");
        assertThat(service(DSLContext.class).fetchValues(TRAIL_ENTRIES.WHY, TRAIL_ENTRIES.ENTITY_ID.eq(result.id())))
                .contains("A <leak>", "No leak after all");
    }

    @Test
    void aFollowUpCitesItsParentAndAParentThatBindsItsNumbersCitesIt() {
        Experiment parent = Lab.run(PLAN, repository);
        Experiment child = Lab.run(PLAN, repository);
        shell.run("promote", String.valueOf(child.number()), "useful").succeeded();
        service(FollowUps.class).add(child.id(), parent.id(), Lab.report(parent).commit(), false);
        service(DSLContext.class)
                .update(EXPERIMENTS)
                .set(EXPERIMENTS.PARENT_EXPERIMENT_ID, parent.id())
                .where(EXPERIMENTS.ID.eq(child.id()))
                .execute();
        UUID ofParent =
                service(CleanResults.class).ofExperiment(parent.id()).getFirst().id();
        owner.patch(
                        "/api/clean-results/" + ofParent,
                        Map.of("bodyMd", "Then it scored {{followup" + child.number() + ".H1}}."))
                .ok();

        assertThat(shell.run("result", "citations", String.valueOf(parent.number()))
                        .succeeded()
                        .out())
                .contains("It is a follow-up of");
        shell.run("result", "retract", String.valueOf(child.number()), "--reason", "A wrong seed")
                .succeeded();
        assertThat(owner.get("/api/clean-results/" + ofParent)
                        .ok()
                        .at("/retractedSources/0/how")
                        .asString())
                .isEqualTo("It binds numbers of");
        assertThat(shell.run("result", "citations", String.valueOf(child.number()), "--seen")
                        .succeeded()
                        .out())
                .contains("1 notice left");
    }

    private String write(Experiment about, String body) {
        return owner.post(
                        "/api/clean-results",
                        Map.of(
                                "title",
                                "A title",
                                "claim",
                                "A claim",
                                "bodyMd",
                                body,
                                "experimentId",
                                about.id(),
                                "runId",
                                Lab.report(about).run().id(),
                                "artifactIds",
                                Lab.artifacts(about).stream().map(Artifact::id).toList()))
                .ok()
                .at("/cleanResult/id")
                .asString();
    }

    private static Map<String, String> upload(String content) {
        return Map.of("name", "a.png", "content", Base64.getEncoder().encodeToString(content.getBytes(UTF_8)));
    }
}
