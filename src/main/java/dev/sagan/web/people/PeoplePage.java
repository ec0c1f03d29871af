package dev.sagan.web.people;

import dev.sagan.access.Account;
import dev.sagan.access.Invitation;
import dev.sagan.access.Membership;
import dev.sagan.access.ShareLink;
import dev.sagan.sharing.PublishedArtifact;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** {@code signIn} is a guest's link, shown in the reply that made it. */
public record PeoplePage(
        List<Person> people,
        List<Offer> invitations,
        List<Link> links,
        List<PublishedArtifact> published,
        List<Choice> choices,
        @Nullable String signIn) {
    public record Person(Account account, List<Grant> grants) {}

    public record Grant(Membership membership, String title) {}

    public record Offer(Invitation invitation, String title) {}

    public record Link(ShareLink link, String title) {}

    /** Something that can be shared, and the page for that. */
    public record Choice(String title, String href) {}
}
