package dev.sagan.web;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.SaganServer;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.SignInLinks;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import java.net.URLEncoder;
import java.util.Map;
import java.util.UUID;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A browser without scripts: it keeps the session's cookie, and posts forms. */
record Visitor(TestClient client, String csrfToken) {
    private static final Pattern CSRF = Pattern.compile("name=\"_csrf\" value=\"([^\"]+)\"");

    static String signInLink(SaganServer server, String landingPath) {
        Caller owner = new Caller(server.service(Accounts.class).owner().id(), UUID.randomUUID(), true);
        return server.service(SignInLinks.class).create(owner, landingPath).path();
    }

    static Visitor signedIn(SaganServer server) {
        TestClient anonymous = new TestClient(server.url(), Map.of());
        String cookie =
                anonymous.get(signInLink(server, "/")).header("Set-Cookie").split(";", 2)[0];
        TestClient client = anonymous.with("Cookie", cookie).with("Accept", "text/html");
        Matcher csrf = CSRF.matcher(client.get("/settings").text());
        assertThat(csrf.find()).isTrue();
        return new Visitor(client, csrf.group(1));
    }

    /** The HTML of a page that must exist. */
    String read(String path) {
        Reply reply = client.get(path);
        assertThat(reply.status()).as(path).isEqualTo(200);
        return reply.text();
    }

    Reply submit(String path, Map<String, ?> fields) {
        String body = fields.entrySet().stream()
                .map(field -> "&" + field.getKey() + "="
                        + URLEncoder.encode(field.getValue().toString(), UTF_8))
                .collect(joining());
        return client.with("Content-Type", "application/x-www-form-urlencoded").post(path, "_csrf=" + csrfToken + body);
    }

    /** Where a form that must be accepted leads. */
    String send(String path, Map<String, ?> fields) {
        Reply reply = submit(path, fields);
        assertThat(reply.status()).as(reply.text()).isEqualTo(303);
        return reply.header("Location");
    }
}
