package dev.sagan.access;

import dev.sagan.platform.Refusal;
import dev.sagan.timeline.Entity;
import java.util.List;
import java.util.Set;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.springframework.stereotype.Service;

/**
 * Who may read a record, and comment on it. The owner may do both everywhere. A collaborator's or viewer's membership
 * reaches what its record {@linkplain Containment holds}. A mentor's does not: they get only what the owner sends.
 */
@Service
public class Permissions {
    private final Accounts accounts;
    private final Memberships memberships;
    private final Containment containment;

    Permissions(Accounts accounts, Memberships memberships, Containment containment) {
        this.accounts = accounts;
        this.memberships = memberships;
        this.containment = containment;
    }

    public boolean mayRead(Caller caller, Entity entity) {
        return caller.isOwner() || mayRead(caller.userId(), entity);
    }

    /** For work that goes on after the request, such as an agent's answer or a notification. */
    public boolean mayRead(UUID userId, Entity entity) {
        return readableBy(userId).test(entity);
    }

    /** For many records at once. It knows the memberships that there are now. */
    public Predicate<Entity> readableBy(UUID userId) {
        if (accounts.owner().id().equals(userId)) {
            return entity -> true;
        }
        List<Membership> held = memberships.of(userId);
        Set<Entity> own = held.stream().map(Membership::entity).collect(Collectors.toSet());
        Set<Entity> withContents = held.stream()
                .filter(Membership::reachesWithin)
                .map(Membership::entity)
                .collect(Collectors.toSet());
        return entity -> own.contains(entity)
                || (!withContents.isEmpty()
                        && containment.around(entity).stream().anyMatch(withContents::contains));
    }

    public boolean mayComment(Caller caller, Entity entity) {
        return caller.isOwner()
                || reaching(entity)
                        .anyMatch(held -> held.userId().equals(caller.userId()) && held.role() != Account.Role.VIEWER);
    }

    /** The refusal is the same whether or not the record exists. */
    public void requireRead(Caller caller, Entity entity) {
        if (!mayRead(caller, entity)) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "entity_access_required",
                    "This is not shared with you. Ask the owner for it.");
        }
    }

    public void requireComment(Caller caller, Entity entity) {
        if (!mayComment(caller, entity)) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    "comment_access_required",
                    "Only a collaborator or mentor of this record can comment on it. Ask the owner.");
        }
    }

    /** A mentor gets only what the owner sends, so an agent or script without the {@code approve} scope cannot write to one. */
    public void requireNoMentorOf(Entity entity) {
        if (memberships.on(entity).stream().anyMatch(held -> held.role() == Account.Role.MENTOR)) {
            throw new Refusal(
                    Refusal.Kind.FORBIDDEN,
                    Caller.SCOPE_REQUIRED,
                    "A mentor reads these comments, so only the owner may write them: on the page, or with a token that has the"
                            + " approve scope. Note it as a to-do or follow-up instead.");
        }
    }

    /** The owner first. */
    public List<Account> readers(Entity entity) {
        Set<UUID> members = reaching(entity).map(Membership::userId).collect(Collectors.toSet());
        return Stream.concat(
                        Stream.of(accounts.owner()),
                        accounts.guests().stream().filter(guest -> members.contains(guest.id())))
                .toList();
    }

    /** The records that lie directly in this one, and that the caller may read. */
    public List<Entity> readableWithin(Caller caller, Entity entity, int limit, int offset) {
        boolean all = caller.isOwner()
                || reaching(entity).anyMatch(held -> held.userId().equals(caller.userId()) && held.reachesWithin());
        Set<Entity> own =
                memberships.of(caller.userId()).stream().map(Membership::entity).collect(Collectors.toSet());
        return containment.within(entity).stream()
                .filter(inner -> all || own.contains(inner))
                .skip(offset)
                .limit(limit)
                .toList();
    }

    private Stream<Membership> reaching(Entity entity) {
        return Stream.concat(
                memberships.on(entity).stream(),
                containment.around(entity).stream()
                        .flatMap(outer -> memberships.on(outer).stream())
                        .filter(Membership::reachesWithin));
    }
}
