package dev.sagan.testing;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import com.microsoft.playwright.options.AriaRole;
import dev.sagan.SaganServer;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.SignInLinks;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.regex.Pattern;

/** Chromium, signed in to a server as its owner. Closing it fails the test if a page logged an error or broke its content policy. */
public final class Browser implements AutoCloseable {
    private static final double PATIENCE_MILLIS = Duration.ofSeconds(90).toMillis();
    private static final Path SCREENSHOTS = Path.of("target/screenshots");

    private final Page page;
    private final List<String> errors = new CopyOnWriteArrayList<>();

    private Browser(SaganServer server, Chromium chromium) {
        page = chromium.shared()
                .newContext(new com.microsoft.playwright.Browser.NewContextOptions()
                        .setBaseURL(server.url().toString())
                        .setLocale("en-GB")
                        .setTimezoneId("Asia/Kolkata"))
                .newPage();
        page.setDefaultTimeout(PATIENCE_MILLIS);
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MILLIS);
        page.onPageError(errors::add);
        page.onConsoleMessage(message -> {
            // Chromium also logs the status of a page that is itself a refusal.
            boolean refusal =
                    message.text().contains("status of 4") && message.location().startsWith(page.url());
            if (message.type().equals("error") && !refusal) {
                errors.add(message.text() + " at " + message.location());
            }
        });
        useDesktop();
    }

    /** Follows a one-time link to the inbox. */
    public static Browser signedIn(SaganServer server) {
        return signedIn(server, Chromium.LIGHT);
    }

    /** Signed in, in a Chromium that can install the app and show its notifications. */
    public static Browser forInstalling(SaganServer server) {
        return signedIn(server, Chromium.WHOLE);
    }

    private static Browser signedIn(SaganServer server, Chromium chromium) {
        Browser browser = new Browser(server, chromium);
        Caller owner = new Caller(server.service(Accounts.class).owner().id(), UUID.randomUUID(), true);
        browser.open(server.service(SignInLinks.class).create(owner, null).path());
        return browser;
    }

    /** With no cookie, as a guest or a stranger arrives. */
    public static Browser anonymous(SaganServer server) {
        return new Browser(server, Chromium.LIGHT);
    }

    public Page page() {
        return page;
    }

    public void open(String path) {
        page.navigate(path);
    }

    public void useDesktop() {
        page.setViewportSize(1440, 900);
    }

    public void usePhone() {
        page.setViewportSize(390, 844);
    }

    /** Presses the first button or link whose name starts with the text. */
    public void press(String name) {
        var named = new Page.GetByRoleOptions().setName(Pattern.compile("^" + name.replaceAll("[^\\w ]", ".")));
        page.getByRole(AriaRole.BUTTON, named)
                .or(page.getByRole(AriaRole.LINK, named))
                .first()
                .click();
        page.waitForLoadState();
    }

    public Locator field(String label) {
        return page.getByLabel(label, new Page.GetByLabelOptions().setExact(true));
    }

    /** Waits, without loading the page again, until it shows the text. */
    public void awaitText(String text) {
        PlaywrightAssertions.assertThat(page.getByText(text)
                        .filter(new Locator.FilterOptions().setVisible(true))
                        .first())
                .isVisible();
    }

    /** Saves the page at both widths in target/screenshots, and checks that neither scrolls sideways. Ends at desktop width. */
    public void photograph(String name) {
        page.evaluate("scrollTo(0, 0)");
        usePhone();
        save(name + "-390", true);
        useDesktop();
        save(name + "-1440", true);
    }

    /** Saves what the window shows now. */
    public void photographWindow(String name) {
        save(name, false);
    }

    /** For a test that cuts the connection on purpose. */
    public void forgiveNetworkErrors() {
        errors.removeIf(error -> error.contains("net::ERR_") || error.startsWith("htmx:"));
    }

    private void save(String name, boolean whole) {
        page.screenshot(new Page.ScreenshotOptions()
                .setPath(SCREENSHOTS.resolve(name + ".png"))
                .setFullPage(whole));
        assertThat(page.evaluate("document.documentElement.scrollWidth - document.documentElement.clientWidth"))
                .as("sideways scroll of " + name)
                .isEqualTo(0);
        Accessibility.checkOncePerKind(page);
    }

    @Override
    public void close() {
        page.context().close();
        assertThat(errors).as("errors in the browser's console").isEmpty();
    }
}
