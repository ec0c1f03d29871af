package dev.sagan.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;
import static dev.sagan.testing.TestClient.owner;
import static dev.sagan.testing.TestServer.service;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.LocatorAssertions;
import dev.sagan.experiments.Experiment;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.testing.Browser;
import dev.sagan.testing.Guests;
import dev.sagan.testing.TestRepository;
import dev.sagan.testing.TestServer;
import dev.sagan.workflow.Lab;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;
import org.assertj.core.api.Assertions;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The owner invites a mentor to a result, which the mentor reads on a phone and at a desk. */
class MentorSystem {
    private static final String PLAN = "# Does masking the prompt help?\n\n"
            + Lab.plan("command: mkdir out && cp scores.csv out\noutputs: [out]") + """

            ```predictions
            - {id: H1, claim: Masking the prompt raises accuracy, data: out/scores.csv, value: accuracy, estimate: difference, by: arm,
               levels: [masked, plain], cluster: seed, expect: '> 0.02'}
            ```
            """;

    private final String email = "mentor-" + UUID.randomUUID().toString().substring(0, 8) + "@example.org";

    @TempDir
    Path folder;

    @Test
    void aMentorIsInvitedGraspsAResultInOneScreenAndLosesItWhenItIsWithdrawn() {
        CleanResult result = acceptedResult();
        try (Browser owner = Browser.signedIn(TestServer.shared());
                Browser mentor = Browser.anonymous(TestServer.shared())) {
            owner.open(result.href());
            owner.press("Share");
            owner.field("Email address").fill(email);
            owner.press("Invite");
            String invitation = owner.page().locator("#new-invitation").innerText();
            owner.press("Make a link");
            String link = owner.page().locator("#share-link").innerText();

            owner.page().context().grantPermissions(List.of("clipboard-read", "clipboard-write"));
            owner.press("Copy");
            owner.awaitText("Copied");
            Assertions.assertThat(owner.page().evaluate("navigator.clipboard.readText()"))
                    .isEqualTo(link);
            owner.awaitText("Links made here open only on this machine");

            mentor.open(invitation);
            mentor.photograph("invitation");
            mentor.usePhone();
            mentor.field("Your name").fill("A mentor");
            mentor.field("Choose a password").fill(Guests.PASSWORD);
            mentor.press("Accept");
            read(mentor);
            mentor.field("Your comment").fill("Is it the same with longer prompts?");
            mentor.page().locator("#comment-box [value=COMMENT]").click();
            assertThat(mentor.page().locator("#threads")).containsText("longer prompts");
            mentor.photograph("mentor-comment");
            lookAround(mentor, result);

            owner.open("/notifications");
            owner.awaitText("Is it the same with longer prompts?");

            mentor.open(link);
            assertThat(mentor.page().locator("body")).not().containsText("longer prompts");
            mentor.photograph("share-link");

            owner.open("/settings/people");
            owner.photograph("settings-people");
            owner.open("/settings/sign-in");
            owner.photographWindow("settings-sign-in");
            owner.open("/share/experiment/" + result.source().experimentId());
            owner.page().getByLabel(email).check();
            owner.press("Send");
            mentor.open("/");
            mentor.photograph("mentor-shared");
            mentor.press("Does masking the prompt help");
            mentor.awaitText("Masking the prompt raises accuracy");
            mentor.photograph("mentor-experiment");

            owner.open("/share/clean_result/" + result.id());
            owner.photograph("share");
            owner.press("Withdraw from A mentor");
            owner.press("Withdraw the link");
            assertThat(owner.page().locator("#share-link")).hasCount(0);
            mentor.open("/shared/clean_result/" + result.id());
            mentor.awaitText("This is not shared with you");
            mentor.open(link);
            mentor.awaitText("was withdrawn");
        }
    }

    private static void read(Browser mentor) {
        Page page = mentor.page();
        LocatorAssertions.IsInViewportOptions wholly = new LocatorAssertions.IsInViewportOptions().setRatio(0.99);
        mentor.awaitText("Masking the prompt");
        mentor.photograph("mentor-result");
        for (String part : List.of("h1", ".tldr", "svg.plot", ".verdicts")) {
            assertThat(page.locator(part)
                            .filter(new Locator.FilterOptions().setVisible(true))
                            .first())
                    .isInViewport(wholly);
        }
        mentor.usePhone();
        assertThat(page.locator("h1")).isInViewport(wholly);
        assertThat(page.locator(".tldr")).isInViewport(wholly);
        page.locator(".tldr .bound").first().click();
        assertThat(page.locator(":popover-open")).containsText("out/scores.csv");
        assertThat(page.locator(":popover-open a")).hasCount(0);
        page.keyboard().press("Escape");
    }

    private void lookAround(Browser mentor, CleanResult result) {
        mentor.open(result.href());
        mentor.page().waitForURL("**/shared/clean_result/" + result.id());
        mentor.awaitText("Sealed prediction");
        mentor.open("/pipeline");
        mentor.awaitText("This page is the owner's");
        mentor.press("Go to the start page");
        mentor.press("Account");
        mentor.photograph("mentor-account");
        mentor.press("Sign out");
        mentor.open("/shared/clean_result/" + result.id());
        mentor.field("Email address").fill(email);
        mentor.field("Password").fill(Guests.PASSWORD);
        mentor.press("Sign in");
        assertThat(mentor.page().locator(".tldr")).isVisible();
    }

    private CleanResult acceptedResult() {
        Random random = new Random(1);
        StringBuilder scores = new StringBuilder("seed,arm,accuracy\n");
        for (int seed = 1; seed <= 8; seed++) {
            scores.append(seed + ",masked," + (0.76 + random.nextGaussian() * 0.012) + "\n");
            scores.append(seed + ",plain," + (0.7 + random.nextGaussian() * 0.012) + "\n");
        }
        TestRepository repository = TestRepository.create(folder).write("scores.csv", scores.toString());
        repository.commit();
        Experiment experiment = Lab.run(PLAN, repository);
        owner().post("/api/experiments/" + experiment.id() + "/promote", Map.of("verdict", "useful"))
                .ok();
        return service(CleanResults.class).ofExperiment(experiment.id()).getFirst();
    }
}
