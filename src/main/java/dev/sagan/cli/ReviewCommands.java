package dev.sagan.cli;

import static java.util.Objects.requireNonNullElse;

import dev.sagan.api.CommentJson.CommentKind;
import dev.sagan.api.CommentJson.CommentView;
import dev.sagan.api.CommentJson.ImproveRequest;
import dev.sagan.api.CommentJson.Improving;
import dev.sagan.api.CommentJson.PostedComment;
import dev.sagan.api.CommentJson.QueueRequest;
import dev.sagan.api.CommentJson.Queued;
import dev.sagan.api.CommentJson.ReviewView;
import dev.sagan.api.ExperimentJson.ExperimentDetail;
import dev.sagan.api.ExperimentJson.ExperimentView;
import dev.sagan.api.ExperimentJson.Moved;
import dev.sagan.discussion.Comment;
import dev.sagan.platform.Json;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The owner's review of an agent's draft. */
@Command(
        name = "review",
        description = "Comment on an agent's draft, have it improved, and queue follow-ups.",
        synopsisSubcommandLabel = "COMMAND",
        subcommands = {
            ReviewCommands.Show.class,
            ReviewCommands.Post.class,
            ReviewCommands.Resolve.class,
            ReviewCommands.Improve.class,
            ReviewCommands.QueueFollowUps.class,
            ReviewCommands.StopWaiting.class,
            ReviewCommands.Done.class,
            ReviewCommands.Reopen.class
        })
final class ReviewCommands {
    private static final String COMMENTS = "/api/comments";

    /** A command about one experiment's review. */
    abstract static class Reviewing extends WorkCommand {
        @Mixin
        ExperimentArgument target;

        final ReviewView review() throws IOException, InterruptedException {
            return api().get(target.path(api()) + "/owner-review", ReviewView.class);
        }

        /** The one whose id starts so. */
        final CommentView comment(String start) throws IOException, InterruptedException {
            List<CommentView> found = review().comments().stream()
                    .filter(comment -> comment.id().toString().startsWith(start))
                    .toList();
            if (found.size() != 1) {
                throw Refusal.invalid((found.isEmpty() ? "No comment" : "More than one comment") + " of #"
                        + target.number + " has an id that starts with \"" + start + "\". List them: sagan review show "
                        + target.number);
            }
            return found.getFirst();
        }

        final List<UUID> proposals(List<String> starts) throws IOException, InterruptedException {
            List<UUID> ids = new ArrayList<>();
            for (String start : starts) {
                CommentView comment = comment(start);
                if (comment.kind() != CommentKind.TODO || comment.resolvedAt() != null) {
                    throw Refusal.invalid(
                            start + " is not an open follow-up. List them: sagan review show " + target.number);
                }
                ids.add(comment.id());
            }
            return ids;
        }
    }

    @Command(name = "show", description = "Print the result, its comments and its follow-ups.")
    static final class Show extends Reviewing {
        @Override
        void run() throws IOException, InterruptedException {
            ExperimentDetail detail = target.fetch(api());
            Outcome outcome = outcomeOf(detail.experiment());
            List<String> lines = new ArrayList<>();
            if (detail.cleanResultId() != null) {
                JsonNode result = api().get("/api/clean-results/" + detail.cleanResultId(), JsonNode.class)
                        .path("cleanResult");
                lines.addAll(List.of(
                        result.path("title").asString(),
                        "",
                        result.path("bodyMd").asString().strip()));
            }
            lines.addAll(outcome.lines());
            outcome.review().comments().forEach(comment -> lines.addAll(linesOf(comment)));
            output().result(outcome.review(), lines);
            outcome.advice().forEach(output()::progress);
        }

        private static List<String> linesOf(CommentView comment) {
            String indent = comment.parentCommentId() == null ? "" : "    ";
            String heading = Texts.shortHash(comment.id().toString()) + " "
                    + requireNonNullElse(
                            comment.authorDisplayName(), comment.authorKind().label())
                    + (comment.kind() == CommentKind.TODO ? " proposes a follow-up" : "")
                    + (comment.anchoredQuote() == null ? "" : ", on \"" + comment.anchoredQuote() + "\"")
                    + (comment.resolvedAt() == null ? "" : " (resolved)");
            return Stream.concat(
                            Stream.of("", indent + heading),
                            comment.body().lines().map(line -> indent + "  " + line))
                    .toList();
        }
    }

    @Command(name = "comment", description = "Comment on an experiment. The planner and Improve read open comments.")
    static final class Post extends Reviewing {
        @Parameters(index = "1", paramLabel = "TEXT")
        String text;

        @Option(names = "--quote", paramLabel = "TEXT", description = "The passage that it is about.")
        @Nullable
        String quote;

        @Option(names = "--reply-to", paramLabel = "ID")
        @Nullable
        String replyTo;

        @Option(names = "--follow-up", description = "Propose a follow-up, whose title is the first line.")
        boolean followUp;

        @Override
        void run() throws IOException, InterruptedException {
            ObjectNode request = Json.object()
                    .put("body", text)
                    .put("anchoredQuote", quote)
                    .put("kind", followUp ? Comment.Kind.TODO.code() : null);
            if (replyTo == null) {
                request.put("entityKind", "experiment")
                        .put("entityId", target.fetch(api()).experiment().id().toString());
            } else {
                CommentView parent = comment(replyTo);
                request.put("entityKind", parent.entityKind().code())
                        .put("entityId", parent.entityId().toString())
                        .put("parentCommentId", parent.id().toString());
            }
            PostedComment posted = api().post(COMMENTS, ScriptCommand.withoutNulls(request), PostedComment.class);
            output().result(
                            posted,
                            "Posted as " + Texts.shortHash(posted.comment().id().toString()) + ".");
        }
    }

    @Command(name = "resolve", description = "Resolve a comment, or dismiss a follow-up.")
    static final class Resolve extends Reviewing {
        @Parameters(index = "1", paramLabel = "ID")
        String id;

        @Override
        void run() throws IOException, InterruptedException {
            output().result(
                            api().call(
                                            "PATCH",
                                            COMMENTS + "/" + comment(id).id(),
                                            Json.object().put("resolved", true),
                                            JsonNode.class),
                            "Resolved.");
        }
    }

    /** A move that may set an agent to work. */
    abstract static class Moving extends Reviewing {
        @Mixin
        Following following;

        abstract void move(String experimentPath) throws IOException, InterruptedException;

        @Override
        final void run() throws IOException, InterruptedException {
            ExperimentView experiment = target.fetch(api()).experiment();
            move(ExperimentArgument.path(experiment));
            report(followIf(following.isWanted(server()), experiment));
        }
    }

    @Command(name = "improve", description = "Send the open comments to the analyzer, for a new version.")
    static final class Improve extends Moving {
        @Option(
                names = "--quick",
                paramLabel = "ID",
                description = "Also a follow-up that needs no new job. May be repeated.")
        List<String> quick = new ArrayList<>();

        @Override
        void move(String experimentPath) throws IOException, InterruptedException {
            api().post(experimentPath + "/improve", new ImproveRequest(proposals(quick)), Improving.class);
        }
    }

    @Command(name = "queue", description = "Make child experiments of proposed follow-ups.")
    static final class QueueFollowUps extends Moving {
        @Parameters(index = "1..*", arity = "1..*", paramLabel = "ID")
        List<String> ids;

        @Override
        void move(String experimentPath) throws IOException, InterruptedException {
            api().post(experimentPath + "/queue-followups", new QueueRequest(proposals(ids)), Queued.class);
        }
    }

    @Command(name = "stop-waiting", description = "Go on without the follow-ups that have not ended.")
    static final class StopWaiting extends Moving {
        @Override
        void move(String experimentPath) throws IOException, InterruptedException {
            api().post(experimentPath + "/stop-waiting", Json.object(), Moved.class);
        }
    }

    @Command(name = "done", description = "End the review, and have the clean result drafted.")
    static final class Done extends Moving {
        @Override
        void move(String experimentPath) throws IOException, InterruptedException {
            api().post(experimentPath + "/done-reviewing", Json.object(), Moved.class);
        }
    }

    @Command(name = "reopen", description = "Take a result that waits to be accepted back to review.")
    static final class Reopen extends Moving {
        @Override
        void move(String experimentPath) throws IOException, InterruptedException {
            api().post(experimentPath + "/reopen-review", Json.object(), Moved.class);
        }
    }
}
