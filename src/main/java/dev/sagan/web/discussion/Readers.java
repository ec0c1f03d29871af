package dev.sagan.web.discussion;

import dev.sagan.access.Account;
import dev.sagan.access.Accounts;
import dev.sagan.access.Caller;
import dev.sagan.access.Permissions;
import dev.sagan.access.ShareLinks;
import dev.sagan.agents.AgentProviders;
import dev.sagan.agents.Provider;
import dev.sagan.conversations.Allowances;
import dev.sagan.discussion.Comment;
import dev.sagan.discussion.CommentThread;
import dev.sagan.discussion.Mentions;
import dev.sagan.discussion.Subscriptions;
import dev.sagan.sharing.Sharing;
import dev.sagan.timeline.Entity;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Component;

/** What a person may do in a discussion, and whom they can mention. */
@Component
class Readers {
    private final Permissions permissions;
    private final Accounts accounts;
    private final Subscriptions subscriptions;
    private final AgentProviders providers;
    private final Allowances allowances;
    private final ShareLinks links;

    Readers(
            Permissions permissions,
            Accounts accounts,
            Subscriptions subscriptions,
            AgentProviders providers,
            Allowances allowances,
            ShareLinks links) {
        this.links = links;
        this.permissions = permissions;
        this.accounts = accounts;
        this.subscriptions = subscriptions;
        this.providers = providers;
        this.allowances = allowances;
    }

    /** A guest learns of another guest only once that one has written here. */
    Discussion.Reader of(Caller caller, Entity record, List<CommentThread> threads) {
        List<Account> readers = permissions.readers(record);
        Set<UUID> authors = threads.stream()
                .flatMap(thread -> thread.comments().stream())
                .map(Comment::authorUserId)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet());
        Stream<String> people = readers.stream()
                .filter(person -> !person.id().equals(caller.userId()))
                .filter(person ->
                        caller.isOwner() || person.role() == Account.Role.OWNER || authors.contains(person.id()))
                .map(Mentions::handleOf);
        Stream<String> agents = Stream.of(Provider.values())
                .filter(agent ->
                        allowances.mayAsk(caller) && providers.settings(agent).isPresent())
                .map(Provider::command);
        return new Discussion.Reader(
                caller,
                permissions.mayComment(caller, record),
                subscriptions.isFollowing(accounts.get(caller.userId()), record),
                Stream.concat(agents, people).distinct().toList(),
                readers.size() - 1,
                isLinked(record));
    }

    private boolean isLinked(Entity record) {
        return Sharing.linkKind(record)
                .flatMap(kind -> links.find(kind, record.id()))
                .isPresent();
    }
}
