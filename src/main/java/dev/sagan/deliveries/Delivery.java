package dev.sagan.deliveries;

import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.platform.schema.tables.records.DeliveriesRecord;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An agent's finished work on a task or an experiment.
 *
 * @param report the agent's own words, in Markdown
 * @param branch null for a survey
 * @param push null unless the branch is, or was to be, on a remote
 * @param merge null until the owner accepts work that changed something
 */
public record Delivery(
        UUID id,
        Entity scope,
        UUID projectId,
        UUID agentRunId,
        String report,
        @Nullable Branch branch,
        @Nullable Push push,
        @Nullable Merge merge,
        Instant createdAt,
        Instant updatedAt) {

    /** {@code checkCommand} is what the server ran on the commit, and saw pass; null if the project has none. */
    public record Branch(
            String name,
            String baseCommit,
            String commit,
            List<String> changedFiles,
            @Nullable String checkCommand) {
        // In any case of letters, as some file systems ignore it.
        private static final Pattern INSTRUCTIONS = Pattern.compile("(?is)\\.sagan(/.*)?|(.*/)?(CLAUDE|AGENTS)\\.md");

        /** What to know before merging, if the branch changes what later agents are told. */
        public Optional<String> warning() {
            List<String> files = changedFiles.stream()
                    .filter(INSTRUCTIONS.asMatchPredicate())
                    .toList();
            return files.isEmpty()
                    ? Optional.empty()
                    : Optional.of("It changes " + Texts.cut(String.join(", ", files), 300)
                            + ". Once merged, that instructs every later agent, so read it first.");
        }
    }

    public record Push(
            Push.State state, String remote, @Nullable String error) {
        public enum State implements Coded {
            PENDING,
            PUSHED,
            FAILED
        }
    }

    /** {@code into} is null if no branch was checked out, and {@code commit} until it is merged. */
    public record Merge(
            Merge.State state,
            @Nullable String into,
            @Nullable String commit) {
        public enum State implements Coded {
            OFFERED,
            MERGED,
            DECLINED
        }
    }

    public boolean offersMerge() {
        return merge != null && merge.state() == Merge.State.OFFERED;
    }

    public boolean pushFailed() {
        return push != null && push.state() == Push.State.FAILED;
    }

    public Branch requireBranch() {
        if (branch == null) {
            throw Refusal.conflict("no_branch", "This is a report. It has no branch.");
        }
        return branch;
    }

    public String href() {
        return "/deliveries/" + id;
    }

    static Delivery of(DeliveriesRecord row) {
        return new Delivery(
                row.getId(),
                new Entity(Coded.parse(EntityKind.class, row.getScopeKind()), row.getScopeId()),
                row.getProjectId(),
                row.getAgentRunId(),
                row.getReport(),
                row.getBranch() == null
                        ? null
                        : new Branch(
                                row.getBranch(),
                                row.getBaseCommit(),
                                row.getCommit(),
                                List.of(row.getChangedFiles()),
                                row.getCheckCommand()),
                row.getPushState() == null
                        ? null
                        : new Push(
                                Coded.parse(Push.State.class, row.getPushState()),
                                row.getPushRemote(),
                                row.getPushError()),
                row.getMergeState() == null
                        ? null
                        : new Merge(
                                Coded.parse(Merge.State.class, row.getMergeState()),
                                row.getMergeInto(),
                                row.getMergeCommit()),
                row.getCreatedAt(),
                row.getUpdatedAt());
    }
}
