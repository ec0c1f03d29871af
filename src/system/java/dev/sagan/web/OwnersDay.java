package dev.sagan.web;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Keyboard;
import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Mouse;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.BoundingBox;
import dev.sagan.SaganServer;
import dev.sagan.artifacts.Artifact;
import dev.sagan.compute.Jobs;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.projects.ProjectSettings;
import dev.sagan.projects.Projects;
import dev.sagan.results.CleanResult;
import dev.sagan.results.CleanResults;
import dev.sagan.results.Draft;
import dev.sagan.results.ResultStatus;
import dev.sagan.results.ResultText;
import dev.sagan.results.Retractions;
import dev.sagan.spend.Ledger;
import dev.sagan.spend.Source;
import dev.sagan.testing.Browser;
import dev.sagan.timeline.Entity;
import dev.sagan.todos.TodoDetails;
import dev.sagan.todos.TodoStatus;
import dev.sagan.todos.Todos;
import dev.sagan.workflow.Lab;
import dev.sagan.workflow.Proposals;
import dev.sagan.workflow.Records;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.UUID;
import java.util.regex.Pattern;
import org.assertj.core.api.Assertions;

/** A day at the board and the inbox, at a desk and on a phone. */
final class OwnersDay {
    private final SaganServer server;
    private final Browser browser;
    private final Page page;
    private final Keyboard keys;
    private final Experiment pending;
    private final CleanResult accepted;

    OwnersDay(SaganServer server, Browser browser, Path repository) {
        this.server = server;
        this.browser = browser;
        page = browser.page();
        keys = page.keyboard();
        pending = server.service(Proposals.class)
                .propose(
                        "# Does replay prevent forgetting at high LoRA rank?\n\nIt builds on #1.\n\n"
                                + Lab.plan("command: sleep 600\nmaxMinutes: 240"),
                        repository,
                        Lab.OWNER);
        file("Merge adapters before or after quantising?", Status.PROPOSED);
        file("Order examples from easy to hard?", Status.PROPOSED);
        Experiment scripted = file("Is one epoch enough after deduplication?", Status.PLANNING);
        file("Full fine-tune or LoRA at 32k context?", Status.BLOCKED);
        file("Masking the prompt helps only when answers are short", Status.AWAITING_PROMOTION);
        server.service(Todos.class)
                .create(TodoDetails.of("Pin the tokenizer's version", null, null), TodoStatus.INBOX, Lab.OWNER);
        CleanResults results = server.service(CleanResults.class);
        accepted = results.latest(1, 0).getFirst();
        results.create(
                new Draft(
                        UUID.randomUUID(),
                        new CleanResult.Source(scripted.id(), null, null),
                        new ResultText(
                                "A second epoch adds nothing", "Held-out loss stays flat.", "It stays flat.", null),
                        results.artifacts(accepted.id()).stream()
                                .map(Artifact::id)
                                .toList()),
                ResultStatus.DRAFT,
                Lab.OWNER);
        server.service(Projects.class).create("Reward models", null, null, ProjectSettings.NONE);
    }

    void live() {
        browser.open("/");
        keys.type("gp");
        assertThat(page.locator("#board")).isVisible();
        page.waitForLoadState();
        orderIdeas();
        dropOnRunning();
        decideOnAPhone();
        cancelInTheDark();
        search();
        browser.usePhone();
        keys.type("gi");
        readOnWhileMoreArrives();
        clearTheInbox();
    }

    private void orderIdeas() {
        Locator ideas = page.locator("#column-idea .card h3");
        page.locator("#card-4-title").focus();
        keys.press("Shift+ArrowDown");
        assertThat(page.locator("main[data-busy]")).hasCount(0);
        page.reload();
        assertThat(ideas).containsText(new String[] {"Pin the", "Merge adapters", "Order examples"});

        page.locator("#card-3-title").press("m");
        assertThat(page.locator("#sheet .choices > button").first()).isFocused();
        file("Freeze the embeddings on small datasets?", Status.PROPOSED);
        assertThat(ideas).hasCount(4);
        browser.photographWindow("board-menu");
        keys.press("Enter");
        assertThat(page.locator("#column-later #card-3-title")).isFocused();
    }

    private void dropOnRunning() {
        pickUp("#card-2", "#column-done");
        page.mouse().up();
        assertThat(page.locator("#sheet #refusal")).containsText("#2 cannot go to Done. It waits for you");
        browser.photographWindow("board-refused");
        keys.press("Escape");
        assertThat(page.locator("#column-approval #card-2")).isVisible();

        pickUp("#card-2", "#column-running");
        page.waitForResponse(
                reply -> reply.url().endsWith("/pipeline"),
                () -> file("Does packing leak across examples?", Status.INTERPRETING));
        browser.photographWindow("board-dragging");
        page.mouse().up();
        assertThat(page.locator("#sheet #decision")).containsText("sleep 600");
        assertThat(page.locator("#column-approval #card-2")).isVisible();
        assertThat(page.locator("#column-interpreting")).containsText("Does packing leak");
        browser.photographWindow("board-approval");
        Assertions.assertThat(status()).isEqualTo(Status.PLAN_PENDING);
        keys.press("Escape");
    }

    private void decideOnAPhone() {
        browser.usePhone();
        browser.press("Inbox");
        assertThat(page).hasTitle("(3) Inbox · Sagan");
        browser.press("Review plan");
        browser.press("Reject");
        browser.field("Why (optional)").fill("Too few seeds");
        file("Does a lower DPO beta lengthen answers?", Status.REVIEWING);
        assertThat(page).hasTitle("(4) Inbox · Sagan");
        assertThat(browser.field("Why (optional)")).hasValue("Too few seeds");
        browser.press("Go back");
        browser.press("Review plan");
        browser.press("Reject");
        assertThat(browser.field("Why (optional)")).hasValue("Too few seeds");
        browser.press("Go back");
        browser.press("Review plan");
        assertThat(page.locator("#sheet #decision")).isVisible();
        browser.photographWindow("inbox-approval-390");
        browser.press("Approve for");
        assertThat(page).hasTitle("(3) Inbox · Sagan");
        assertThat(page.locator("#sheet")).isHidden();
        assertThat(page.locator("#running")).containsText("Does replay prevent");
        browser.photograph("inbox-day");
    }

    private void cancelInTheDark() {
        server.service(Ledger.class)
                .charge(Source.MACHINE, UUID.randomUUID(), Entity.experiment(pending.id()), new BigDecimal("16.39"));
        browser.press("Pipeline");
        assertThat(page.locator("#card-2"))
                .containsText(Pattern.compile("local · 1 job.*4 h left.*\\$16.39", Pattern.DOTALL));
        assertThat(page.locator("#column-clean_results")).containsText("A second epoch adds nothing");
        browser.photograph("board");
        browser.press("Theme");
        page.locator("#filter-tag").selectOption("fine-tuning");
        assertThat(page).hasURL(Pattern.compile("tag=fine-tuning"));
        browser.press("Your turn");
        assertThat(page.locator(".card")).hasCount(3);
        page.waitForLoadState();
        page.locator("#filter-project").selectOption("Reward models");
        browser.awaitText("No card matches");
        browser.open("/pipeline");
        assertThat(page.locator("body")).hasCSS("background-color", "rgb(21, 22, 24)");
        browser.photograph("board-dark");

        page.locator("#card-2-title").press("m");
        browser.press("Archived");
        browser.awaitText("Its agents and jobs stop");
        Assertions.assertThat(status()).isEqualTo(Status.RUNNING);
        browser.press("Cancel it");
        assertThat(page.locator("#column-archived #card-2")).containsText("Cancelled");
        Lab.until(() -> server.service(Jobs.class).unfinished().isEmpty());
        browser.press("Theme");
    }

    private void search() {
        keys.press("?");
        browser.photographWindow("shortcuts");
        keys.press("Escape");
        keys.press("Control+k");
        keys.type("lora");
        assertThat(page.locator("#palette .found").first().locator("mark").first())
                .hasText("LoRA");
        browser.photographWindow("search");
        keys.type(" 32k\n");
        assertThat(page).hasTitle(Pattern.compile("#6 Full fine-tune"));
        page.waitForLoadState();
    }

    private void readOnWhileMoreArrives() {
        Locator row = page.locator("#item-7");
        // As in a browser that does not keep the reader's place by itself.
        row.evaluate("row => { document.documentElement.style.overflowAnchor = 'none'; scrollTo(0, 300); }");
        double before = row.boundingBox().y;
        file("Does the reward model prefer longer answers?", Status.BLOCKED);
        assertThat(page.locator("#item-11")).isAttached();
        Assertions.assertThat(row.boundingBox().y).isCloseTo(before, Assertions.within(1.0));

        showTab(false);
        server.service(Retractions.class).retract(accepted.id(), "The held-out set leaked.", Lab.OWNER);
        showTab(false);
        assertThat(page).hasTitle("(5) Inbox · Sagan");
        showTab(true);
    }

    private void clearTheInbox() {
        browser.press("See the citation");
        assertThat(page.locator("#sheet")).containsText("The held-out set leaked.");
        browser.photographWindow("inbox-citation-390");
        browser.press("Mark as seen");
        assertThat(page).hasTitle("(4) Inbox · Sagan");
        server.service(Retractions.class).undo(accepted.id(), "It had not.", Lab.OWNER);

        browser.useDesktop();
        assertThat(page.locator("#your-turn li")).hasCount(4);
        keys.type("jj\n");
        assertThat(page.locator("#sheet-title")).containsText("#6 Full fine-tune");
        browser.press("Running Only set its status");
        assertThat(page.locator("#item-6")).hasCount(0);
        page.locator("#item-7 .btn").click();
        browser.press("Done Only set its status");
        assertThat(page).hasTitle("(2) Inbox · Sagan");
    }

    /** A browser without a screen has no hidden tabs. */
    private void showTab(boolean shown) {
        page.evaluate("""
                shown => {
                    Object.defineProperty(document, "hidden", {value: !shown, configurable: true});
                    document.dispatchEvent(new Event("visibilitychange"));
                }""", shown);
    }

    /** Holds the card over the column. */
    private void pickUp(String card, String column) {
        assertThat(page.locator("main[data-busy]")).hasCount(0);
        page.locator(card + "-title").hover();
        page.mouse().down();
        BoundingBox target = page.locator(column).boundingBox();
        page.mouse().move(target.x + target.width / 2, target.y + 400, new Mouse.MoveOptions().setSteps(4));
        assertThat(page.locator(column + " " + card)).isAttached();
    }

    private Status status() {
        return server.service(Experiments.class).get(pending.id()).status();
    }

    private Experiment file(String title, Status status) {
        Details plain = Details.of(title, null, null, null);
        return server.service(Records.class)
                .file(
                        new Details(
                                title,
                                null,
                                null,
                                null,
                                pending.details().projectId(),
                                null,
                                null,
                                plain.kind(),
                                null,
                                plain.priority(),
                                plain.assigneeKind(),
                                List.of("fine-tuning"),
                                plain.runpodAccount(),
                                false,
                                null),
                        status,
                        Lab.OWNER);
    }
}
