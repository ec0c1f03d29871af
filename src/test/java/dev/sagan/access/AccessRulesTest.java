package dev.sagan.access;

import static dev.sagan.testing.TestClient.anonymous;
import static dev.sagan.testing.TestServer.service;
import static org.assertj.core.api.Assertions.assertThat;

import dev.sagan.access.AccessRules.Door;
import dev.sagan.access.AccessRules.Rule;
import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.AgentRequest;
import dev.sagan.agents.AgentRun;
import dev.sagan.agents.AgentRuns;
import dev.sagan.agents.Persona;
import dev.sagan.agents.Role;
import dev.sagan.agents.RunTokens;
import dev.sagan.agents.RunToolServer;
import dev.sagan.agents.Workspace;
import dev.sagan.discussion.Author;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.Comments;
import dev.sagan.discussion.NewComment;
import dev.sagan.experiments.Details;
import dev.sagan.experiments.Experiment;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.platform.Json;
import dev.sagan.testing.Guests;
import dev.sagan.testing.TestClient;
import dev.sagan.testing.TestClient.Reply;
import dev.sagan.testing.TestRepository;
import dev.sagan.timeline.Actor;
import dev.sagan.timeline.Entity;
import dev.sagan.workflow.Lab;
import java.io.IOException;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.web.servlet.DispatcherServlet;
import org.springframework.web.servlet.HandlerMapping;
import org.springframework.web.servlet.function.support.RouterFunctionMapping;
import org.springframework.web.servlet.handler.AbstractUrlHandlerMapping;
import org.springframework.web.servlet.mvc.method.annotation.RequestMappingHandlerMapping;
import tools.jackson.databind.JsonNode;

/** Calls every route, event stream and MCP tool that the server has, as everybody who is not the owner. */
class AccessRulesTest {
    private static final String PRIVATE = "for-the-owners-eyes-" + UUID.randomUUID();
    private static final String DAY = "2017-01-05";
    private static final String LIST_TOOLS = "{\"jsonrpc\": \"2.0\", \"id\": 1, \"method\": \"tools/list\"}";

    private enum Outsider {
        ANONYMOUS,
        SHARE_LINK,
        AGENT_TOKEN,
        JOB_TOKEN,
        COLLABORATOR,
        MENTOR,
        VIEWER;

        boolean isGuest() {
            return compareTo(COLLABORATOR) >= 0;
        }
    }

    private final Map<Outsider, TestClient> clients = new EnumMap<>(Outsider.class);
    private final Map<Outsider, UUID> guests = new EnumMap<>(Outsider.class);
    private final Map<Door, Optional<Allow.Who>> annotations = new HashMap<>();
    private final SoftAssertions softly = new SoftAssertions();

    @TempDir
    Path folder;

    private Experiment shared;
    private Experiment unshared;
    private UUID privateComment;
    private AgentRun run;

    /** The guests, the link, the job and the agent all belong to one experiment. Another is shared with nobody. */
    @BeforeEach
    void gatherCredentials() throws IOException {
        service(AgentProviders.class).disable();
        Path told = folder.resolve("token");
        shared = Lab.approve(
                Lab.propose(Lab.plan("""
                command: |
                  echo %2$s; printenv SAGAN_POD_PROGRESS_TOKEN > %1$s/draft; mv %1$s/draft %1$s/token
                  until [ -e %1$s/done ]; do sleep 0.1; done
                """.formatted(folder, PRIVATE)), TestRepository.create(folder.resolve("repo"))));
        unshared = service(Experiments.class)
                .create(Details.of(PRIVATE, PRIVATE, null, null), Status.PROPOSED, Actor.SYSTEM);
        privateComment = service(Comments.class)
                .post(
                        new NewComment(Entity.experiment(unshared.id()), null, Comment.Kind.DISCUSSION, PRIVATE, null),
                        Author.SYSTEM)
                .id();
        TestClient.owner()
                .post("/api/daily-log", Map.of("kind", "clean_result", "bodyMd", PRIVATE, "day", DAY))
                .ok();
        UUID project = shared.details().projectId();
        Workspace workspace = Workspace.toRead(project, Lab.seal(shared).plan().baseCommit());
        AgentRuns runs = service(AgentRuns.class);
        run = runs.get(runs.request(new AgentRequest(
                UUID.randomUUID().toString(),
                Persona.of(Role.ANALYZER),
                Entity.experiment(shared.id()),
                PRIVATE,
                List.of(),
                workspace,
                null,
                true)));
        Lab.until(() -> Files.exists(told));

        clients.put(Outsider.ANONYMOUS, anonymous());
        clients.put(
                Outsider.SHARE_LINK,
                anonymous()
                        .bearer(service(ShareLinks.class)
                                .share(Guests.theOwner(), ShareLink.Kind.PROJECT, project)
                                .token()));
        clients.put(Outsider.AGENT_TOKEN, anonymous().bearer(RunTokens.of(run.id())));
        clients.put(
                Outsider.JOB_TOKEN, anonymous().bearer(Files.readString(told).strip()));
        for (Outsider guest : List.of(Outsider.COLLABORATOR, Outsider.MENTOR, Outsider.VIEWER)) {
            guests.put(
                    guest,
                    Guests.of(Entity.experiment(shared.id()), Account.Role.valueOf(guest.name()))
                            .id());
            signIn(guest);
        }
    }

    @AfterEach
    void endTheJob() throws IOException {
        service(AgentRuns.class).cancelAllFor(shared.id());
        Files.writeString(folder.resolve("done"), "");
        Lab.settled(shared);
    }

    @Test
    void everyRouteStreamAndToolHasARuleAndKeepsIt() throws IOException {
        AccessRules rules = AccessRules.read();
        List<Door> tools = tools("TOOL", callMcp(TestClient.owner(), LIST_TOOLS).ok());
        List<Door> runTools = tools("RUN-TOOL", callAsAgent(LIST_TOOLS));
        List<Door> doors =
                Stream.of(routes(), tools, runTools).flatMap(List::stream).toList();

        assertThat(doors)
                .contains(new Door("GET", "/changes"), new Door("TOOL", "file_idea"), new Door("RUN-TOOL", "log_note"));
        softly.assertThat(doors.stream()
                        .filter(door -> rules.of(door).isEmpty())
                        .map(door -> "\n" + likelyRule(door) + " " + door)
                        .collect(Collectors.joining()))
                .as("these have no rule: check each line, and add it to src/test/resources/access-rules.txt")
                .isEmpty();
        softly.assertThat(rules.lines().stream()
                        .filter(line ->
                                doors.stream().noneMatch(door -> line.door().equals(door) || line.covers(door))))
                .as("rules for what does not exist")
                .isEmpty();
        for (Door door : doors) {
            rules.of(door).map(AccessRules.Line::rule).ifPresent(rule -> {
                if (door.name().startsWith("/")) {
                    walkRoute(door, rule);
                } else {
                    walkTool(door, rule, tools, runTools);
                }
            });
        }
        softly.assertAll();
        assertThat(guests.keySet())
                .as("guests still signed in")
                .allMatch(guest -> clients.get(guest).get("/api/auth/me").status() == 200);
    }

    private void walkRoute(Door door, Rule rule) {
        if (annotations.containsKey(door)) {
            softly.assertThat(annotations.get(door))
                    .as("@Allow of %s, whose rule is %s", door, rule)
                    .isEqualTo(
                            switch (rule) {
                                case OWNER, METRICS, AGENT -> Optional.empty();
                                case MEMBER, PERSON -> Optional.of(Allow.Who.SIGNED_IN);
                                case SECRET, OPEN -> Optional.of(Allow.Who.ANYONE);
                            });
        }
        for (String method :
                door.method().equals("*") ? List.of("GET", "POST", "PUT", "PATCH", "DELETE") : List.of(door.method())) {
            for (Outsider who : Outsider.values()) {
                Reply reply = rule == Rule.MEMBER
                        ? askAbout(unshared, who, method, door)
                        : clients.get(who)
                                .send(
                                        method,
                                        fill(door.name(), rule == Rule.OWNER ? shared : unshared),
                                        method.startsWith("P") ? "{}" : "");
                judge(
                        method + " " + door.name() + " as " + who + ", under the rule " + rule,
                        reply,
                        keeps(rule, who, reply));
                if (who.isGuest() && door.name().endsWith("/logout")) {
                    signIn(who);
                }
                if (who.isGuest()
                        && rule == Rule.MEMBER
                        && method.equals("GET")
                        && door.name().matches(".*\\{kind}.*|/api/comments")) {
                    Reply own = askAbout(shared, who, method, door);
                    judge(door + " as " + who + ", for their own record", own, own.status() == 200);
                }
            }
        }
    }

    /** With all that the route needs, so that nothing but the caller's rights can be the reason for a refusal. */
    private Reply askAbout(Experiment record, Outsider who, String method, Door door) {
        String path = fill(door.name().replace("/api/comments/{id}", "/api/comments/" + privateComment), record);
        Object body = switch (method) {
            case "POST" -> Map.of("entityKind", "experiment", "entityId", record.id(), "body", "Hello");
            case "PATCH" -> Map.of("body", "Hello");
            default -> "";
        };
        return clients.get(who)
                .send(
                        method,
                        path + "?entityKind=experiment&entityId=" + record.id()
                                + "&action=COMMENT&body=Hello&back=/shared",
                        body);
    }

    private void judge(String call, Reply reply, boolean keptItsRule) {
        String policy = String.valueOf(reply.header("Content-Security-Policy"));
        if (!keptItsRule) {
            softly.fail("%s answered %d", call, reply.status());
        }
        if (reply.text().contains(PRIVATE)) {
            softly.fail("%s answered with private text", call);
        }
        if (!policy.startsWith("default-src") || policy.contains("unsafe")) {
            softly.fail("%s answered with the policy %s", call, policy);
        }
    }

    private static boolean keeps(Rule rule, Outsider who, Reply reply) {
        boolean answered = reply.status() < 500;
        boolean refused = answered && reply.status() >= 400;
        return switch (rule) {
            case OWNER, AGENT -> isTurnedAway(who, reply);
            case METRICS ->
                who == Outsider.JOB_TOKEN ? reply.status() != 401 && reply.status() != 500 : reply.status() == 401;
            case MEMBER -> who.isGuest() ? reply.status() == 403 || reply.status() == 404 : isTurnedAway(who, reply);
            case PERSON -> who.isGuest() ? answered && reply.status() != 401 : isTurnedAway(who, reply);
            case SECRET -> (refused || (who.isGuest() && "/".equals(redirectOf(reply)))) && !givesSession(reply);
            case OPEN -> answered;
        };
    }

    private static boolean isTurnedAway(Outsider who, Reply reply) {
        return reply.status() == 401
                || reply.status() == 403
                || redirectOf(reply).matches(who.isGuest() ? "/shared(/\\w+/[\\w-]+)?" : "/login");
    }

    private static String redirectOf(Reply reply) {
        return reply.status() / 100 == 3 ? URI.create(reply.header("Location")).getPath() : "";
    }

    private static boolean givesSession(Reply reply) {
        return reply.headers().allValues("Set-Cookie").stream()
                .anyMatch(cookie -> cookie.startsWith(SessionCookie.NAME));
    }

    /** Where both sides have a tool of one name, each reaches its own. */
    private void walkTool(Door door, Rule rule, List<Door> tools, List<Door> runTools) {
        String message = Json.MAPPER.writeValueAsString(Map.of(
                "jsonrpc",
                "2.0",
                "id",
                1,
                "method",
                "tools/call",
                "params",
                Map.of("name", door.name(), "arguments", Map.of())));
        softly.assertThat(rule).as("the rule of %s", door).isEqualTo(tools.contains(door) ? Rule.OWNER : Rule.AGENT);
        clients.forEach(
                (who, client) -> softly.assertThat(callMcp(client, message).status())
                        .as("%s as %s", door, who)
                        .isEqualTo(401));
        if (!runTools.contains(new Door("RUN-TOOL", door.name()))) {
            softly.assertThat(callAsAgent(message).at("/error/message").asString(""))
                    .as("%s as an agent", door)
                    .contains("Unknown tool");
        } else if (tools.contains(door)) {
            softly.assertThat(callAsAgent(message).toString())
                    .as("%s as an agent", door)
                    .doesNotContain(unshared.id().toString());
        }
    }

    private List<Door> routes() {
        // These two are answered by a filter, which no mapping lists.
        List<Door> doors = new ArrayList<>(
                List.of(new Door("GET", OpenIdProvider.START), new Door("GET", OpenIdProvider.CALLBACK)));
        for (HandlerMapping mapping : service(DispatcherServlet.class).getHandlerMappings()) {
            switch (mapping) {
                case RequestMappingHandlerMapping controllers ->
                    controllers.getHandlerMethods().forEach((route, handler) -> {
                        List<String> methods = route.getMethodsCondition().getMethods().stream()
                                .map(Enum::name)
                                .toList();
                        for (String method : methods.isEmpty() ? List.of("*") : methods) {
                            for (String pattern : route.getPatternValues()) {
                                Door door = new Door(method, pattern);
                                Optional<Allow.Who> who = Optional.ofNullable(handler.getMethodAnnotation(Allow.class))
                                        .map(Allow::value);
                                assertThat(annotations.put(door, who))
                                        .as("methods that share %s", door)
                                        .isIn(null, who);
                                doors.add(door);
                            }
                        }
                    });
                case AbstractUrlHandlerMapping files ->
                    files.getHandlerMap().keySet().forEach(pattern -> doors.add(new Door("GET", pattern)));
                case RouterFunctionMapping functions ->
                    assertThat(functions.getRouterFunction()).isNull();
                default -> throw new AssertionError("Teach this test to list the routes of " + mapping);
            }
        }
        return doors.stream()
                .distinct()
                .sorted(Comparator.comparing(Door::name))
                .toList();
    }

    private String likelyRule(Door door) {
        return annotations
                .getOrDefault(door, Optional.empty())
                .map(who -> who == Allow.Who.ANYONE ? "secret|open" : "member|person")
                .orElse(door.method().equals("RUN-TOOL") ? "agent" : "owner");
    }

    private static String fill(String pattern, Experiment experiment) {
        return pattern.replace("{kind}", "experiment")
                .replace("{day}", DAY)
                .replaceAll("\\{\\w+:([\\w-]+)[^/]*}", "$1")
                .replaceAll("\\{number[^/]*}", String.valueOf(experiment.number()))
                .replaceAll("\\{[^/]*}", experiment.id().toString())
                .replaceAll("\\*+", "2.0");
    }

    /** The collaborator comes as a browser does, with the cookie and a good CSRF token. */
    private void signIn(Outsider guest) {
        SignInLinks links = service(SignInLinks.class);
        String path = links.createFor(Guests.theOwner(), service(Accounts.class).guest(guests.get(guest)))
                .path();
        String token = links.redeem(path.substring(path.lastIndexOf('/') + 1))
                .orElseThrow()
                .session()
                .token();
        TestClient browser = anonymous().with("Cookie", SessionCookie.NAME + "=" + token);
        clients.put(
                guest,
                guest == Outsider.COLLABORATOR
                        ? browser.with(
                                "X-CSRF-TOKEN",
                                browser.get("/api/auth/me")
                                        .ok()
                                        .path("csrfToken")
                                        .asString())
                        : anonymous().bearer(token));
    }

    private static Reply callMcp(TestClient client, String message) {
        return client.with("Accept", "application/json, text/event-stream").post("/mcp", message);
    }

    /** As the gateway does, once it has seen the run's token on the run's socket. */
    private JsonNode callAsAgent(String message) {
        return Json.MAPPER.readTree(
                service(RunToolServer.class).answer(run, message).orElseThrow());
    }

    private static List<Door> tools(String method, JsonNode listing) {
        return listing.at("/result/tools")
                .valueStream()
                .map(tool -> new Door(method, tool.path("name").asString()))
                .toList();
    }
}
