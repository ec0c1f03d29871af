package dev.sagan.web.people;

import dev.sagan.access.Accounts;
import dev.sagan.access.Invitations;
import dev.sagan.access.Memberships;
import dev.sagan.access.ShareLinks;
import dev.sagan.experiments.Experiments;
import dev.sagan.experiments.Status;
import dev.sagan.projects.Projects;
import dev.sagan.sharing.GuestViews;
import dev.sagan.sharing.PublishedArtifacts;
import dev.sagan.timeline.Entity;
import dev.sagan.timeline.EntityKind;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** Gathers what the People page shows. */
@Component
class PeoplePages {
    private static final int RECENT = 50;

    private final Accounts accounts;
    private final Memberships memberships;
    private final Invitations invitations;
    private final ShareLinks links;
    private final PublishedArtifacts published;
    private final GuestViews views;
    private final Projects projects;
    private final Experiments experiments;

    PeoplePages(
            Accounts accounts,
            Memberships memberships,
            Invitations invitations,
            ShareLinks links,
            PublishedArtifacts published,
            GuestViews views,
            Projects projects,
            Experiments experiments) {
        this.accounts = accounts;
        this.memberships = memberships;
        this.invitations = invitations;
        this.links = links;
        this.published = published;
        this.views = views;
        this.projects = projects;
        this.experiments = experiments;
    }

    PeoplePage read(@Nullable String signIn) {
        return new PeoplePage(
                accounts.guests().stream()
                        .map(guest -> new PeoplePage.Person(
                                guest,
                                memberships.of(guest.id()).stream()
                                        .map(held -> new PeoplePage.Grant(held, title(held.entity())))
                                        .toList()))
                        .toList(),
                invitations.open().stream()
                        .map(offer -> new PeoplePage.Offer(offer, title(offer.entity())))
                        .toList(),
                links.list().stream()
                        .map(link -> new PeoplePage.Link(link, title(link.subject())))
                        .toList(),
                published.list(),
                choices(),
                signIn);
    }

    private List<PeoplePage.Choice> choices() {
        return Stream.concat(
                        projects.all().stream()
                                .map(project -> new PeoplePage.Choice(
                                        "Project: " + project.title(),
                                        SharePage.hrefOf(new Entity(EntityKind.PROJECT, project.id())))),
                        experiments.withStatus(Status.where(any -> true), RECENT, 0).stream()
                                .map(experiment -> new PeoplePage.Choice(
                                        "#" + experiment.number() + " " + experiment.title(),
                                        SharePage.hrefOf(Entity.experiment(experiment.id())))))
                .toList();
    }

    private String title(Entity entity) {
        return views.of(List.of(entity)).stream()
                .findFirst()
                .map(view -> view.label() + ": " + view.title())
                .orElseGet(() -> "A " + entity.kind().code().replace('_', ' '));
    }
}
