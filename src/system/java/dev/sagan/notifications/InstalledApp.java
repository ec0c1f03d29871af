package dev.sagan.notifications;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.microsoft.playwright.CDPSession;
import com.microsoft.playwright.Page;
import dev.sagan.platform.Json;
import java.net.URI;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.assertj.core.api.Assertions;
import tools.jackson.databind.JsonNode;

/** What a phone's system does for a web app, through Chromium's DevTools protocol. The service worker is the real one. */
final class InstalledApp {
    // Chromium would subscribe at its maker's service.
    private static final String SUBSCRIBE_AT_STAND_IN = """
            given => {
                let held = null;
                const subscription = {...given, toJSON: () => given, unsubscribe: async () => { held = null; }};
                PushManager.prototype.getSubscription = async () => held;
                PushManager.prototype.subscribe = async () => held = subscription;
            }""";
    // Listing notifications makes Chromium forget any that is stored but not yet on screen, so the worker says when to
    // look.
    private static final String LISTEN = """
            async () => {
                await navigator.serviceWorker.ready;
                window.reports = [];
                window.fromWorker = new BroadcastChannel("reports");
                fromWorker.onmessage = event => reports.push(event.data);
            }""";
    private static final String REPORT_SHOWING = """
            self.toPage = new BroadcastChannel("reports");
            registration.showNotification = (...given) => ServiceWorkerRegistration.prototype.showNotification
                .apply(registration, given).then(() => toPage.postMessage("shown"));
            toPage.postMessage("ready");
            """;
    // Only a person's tap may open a window, so the one that is open goes there instead.
    private static final String TAP = """
            clients.openWindow = async href => (await clients.matchAll())[0].navigate(href);
            registration.getNotifications().then(all => dispatchEvent(new NotificationEvent(
                "notificationclick", {notification: all.find(each => each.tag === "%s")})));
            """;

    private final Page page;
    private final CDPSession tab;
    private final AtomicReference<String> registration = new AtomicReference<>();

    InstalledApp(Page page) {
        this.page = page;
        page.context().grantPermissions(List.of("notifications"));
        tab = page.context().newCDPSession(page);
        tab.on(
                "ServiceWorker.workerRegistrationUpdated",
                event -> read(event).findValuesAsString("registrationId").forEach(registration::set));
        tab.send("ServiceWorker.enable");
    }

    /** Chromium's reasons not to install the page that is open. */
    List<String> objections() {
        return read(tab.send("Page.getInstallabilityErrors")).findValuesAsString("errorId");
    }

    void subscribeAs(Map<String, Object> subscription) {
        page.evaluate(SUBSCRIBE_AT_STAND_IN, subscription);
    }

    /** Hands the worker a decrypted push, waits for its notification, and taps that. */
    void receiveAndTap(JsonNode push) {
        page.waitForCondition(() -> registration.get() != null);
        URI origin = URI.create(page.url()).resolve("/");
        page.evaluate(LISTEN);
        tab.send("ServiceWorker.startWorker", params(Map.of("scopeURL", origin)));
        CDPSession browser = page.context().browser().newBrowserCDPSession();
        page.waitForCondition(() -> worker(browser, origin).isPresent());
        JsonNode session = read(browser.send(
                "Target.attachToTarget",
                params(Map.of("targetId", worker(browser, origin).orElseThrow()))));
        evaluate(browser, session, REPORT_SHOWING);
        awaitReport("ready");

        tab.send(
                "ServiceWorker.deliverPushMessage",
                params(Map.of("origin", origin, "registrationId", registration.get(), "data", push.toString())));
        awaitReport("shown");
        Assertions.assertThat(shown()).contains(push.path("title").asString());

        evaluate(browser, session, TAP.formatted(push.path("tag").asString()));
        assertThat(page).hasURL(origin.resolve(push.path("href").asString()).toString());
        page.waitForLoadState();
        browser.detach();
        Assertions.assertThat(shown()).doesNotContain(push.path("title").asString());
    }

    private void awaitReport(String report) {
        page.waitForCondition(() -> (Boolean) page.evaluate("report => reports.includes(report)", report));
    }

    private static Optional<String> worker(CDPSession browser, URI origin) {
        return read(browser.send("Target.getTargets"))
                .path("targetInfos")
                .valueStream()
                .filter(target -> target.path("url").asString().equals(origin + "worker.js"))
                .map(target -> target.path("targetId").asString())
                .findFirst();
    }

    private static void evaluate(CDPSession browser, JsonNode session, String script) {
        String message = params(Map.of("id", 1, "method", "Runtime.evaluate", "params", Map.of("expression", script)))
                .toString();
        browser.send(
                "Target.sendMessageToTarget",
                params(Map.of("sessionId", session.path("sessionId"), "message", message)));
    }

    private String shown() {
        return (String)
                page.evaluate(
                        "async () => (await (await navigator.serviceWorker.ready).getNotifications()).map(each => each.title).join()");
    }

    private static JsonObject params(Map<String, Object> values) {
        return JsonParser.parseString(Json.MAPPER.writeValueAsString(values)).getAsJsonObject();
    }

    private static JsonNode read(JsonObject reply) {
        return Json.MAPPER.readTree(reply.toString());
    }
}
