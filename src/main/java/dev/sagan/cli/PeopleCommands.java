package dev.sagan.cli;

import dev.sagan.access.Account;
import dev.sagan.api.Ok;
import dev.sagan.api.PeopleJson.CreatedInvite;
import dev.sagan.api.PeopleJson.GuestSignIn;
import dev.sagan.api.PeopleJson.NewInvite;
import dev.sagan.api.PeopleJson.NewMembership;
import dev.sagan.api.PeopleJson.OneMembership;
import dev.sagan.api.PeopleJson.PeopleList;
import dev.sagan.api.PeopleJson.PersonView;
import dev.sagan.platform.Coded;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import dev.sagan.timeline.Entity;
import java.io.IOException;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ArgGroup;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "people",
        description = "Invite guests, send them records, and remove them.",
        subcommands = {
            PeopleCommands.ListAll.class,
            PeopleCommands.Invite.class,
            PeopleCommands.Send.class,
            PeopleCommands.Withdraw.class,
            PeopleCommands.SignInLink.class,
            PeopleCommands.Remove.class
        })
final class PeopleCommands {
    private static final String PEOPLE = "/api/collaborators";

    abstract static class ForAddress extends Subcommand {
        @Parameters(paramLabel = "EMAIL", description = "The person's address.")
        String email;

        Optional<PersonView> among(PeopleList list) {
            return list.people().stream()
                    .filter(person -> email.equalsIgnoreCase(person.email()))
                    .findFirst();
        }

        PersonView guest() throws IOException, InterruptedException {
            return among(api().get(PEOPLE, PeopleList.class))
                    .orElseThrow(() -> Refusal.notFound(
                            "No guest has the address " + email + ". See who there is with: sagan people list"));
        }
    }

    @Command(name = "list", description = "List the guests, and the open invitations.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            PeopleList list = api().get(PEOPLE, PeopleList.class);
            List<List<String>> rows = Stream.concat(
                            list.people().stream()
                                    .map(person -> List.of(
                                            String.valueOf(person.email()),
                                            person.role().code(),
                                            Texts.count(person.memberships().size(), "record"))),
                            list.invites().stream()
                                    .map(invite -> List.of(
                                            invite.email(), invite.role().code(), "invited")))
                    .toList();
            output().result(
                            list,
                            rows.isEmpty()
                                    ? List.of("No guests. Invite one with: sagan people invite EMAIL --project SLUG")
                                    : Output.table(rows));
        }
    }

    @Command(name = "invite", description = "Print a link that lets somebody join, and mail it if mail is set up.")
    static final class Invite extends ForAddress {
        @ArgGroup(multiplicity = "1")
        SharedArgument shared = new SharedArgument();

        @Option(names = "--role", paramLabel = "ROLE", description = "mentor (the default), collaborator or viewer.")
        String role = Account.Role.MENTOR.code();

        @Option(names = "--days", paramLabel = "DAYS", description = "How long the link lasts: 1 to 90, or 14.")
        @Nullable
        Integer days;

        @Override
        void run() throws IOException, InterruptedException {
            Entity entity = shared.find(api());
            NewInvite request =
                    new NewInvite(email, Coded.parse(Account.Role.class, role), entity.kind(), entity.id(), days);
            CreatedInvite created = api().post(PEOPLE + "/invite", request, CreatedInvite.class);
            output().result(created, created.inviteUrl());
            output().progress(
                            created.mailed()
                                    ? "A mail with this link is on its way."
                                    : "No mail server is set up, so give them this link yourself.");
        }
    }

    @Command(name = "send", description = "Give a guest a record, and tell them.")
    static final class Send extends ForAddress {
        @ArgGroup(multiplicity = "1")
        SharedArgument shared = new SharedArgument();

        @Option(names = "--note", paramLabel = "TEXT", description = "Goes with the notification.")
        @Nullable
        String note;

        @Override
        void run() throws IOException, InterruptedException {
            Entity entity = shared.find(api());
            NewMembership request = new NewMembership(guest().id(), entity.kind(), entity.id(), note);
            output().result(api().post("/api/memberships", request, OneMembership.class), "Sent to " + email + ".");
        }
    }

    @Command(name = "withdraw", description = "End somebody's membership of a record, or their invitation to it.")
    static final class Withdraw extends ForAddress {
        @ArgGroup(multiplicity = "1")
        SharedArgument shared = new SharedArgument();

        @Override
        void run() throws IOException, InterruptedException {
            UUID id = shared.find(api()).id();
            PeopleList list = api().get(PEOPLE, PeopleList.class);
            // Ending a membership ends the invitation too.
            String route = Stream.concat(
                            among(list).stream()
                                    .flatMap(person -> person.memberships().stream())
                                    .filter(held -> held.entityId().equals(id))
                                    .map(held -> "/api/memberships/" + held.id()),
                            list.invites().stream()
                                    .filter(invite -> invite.email().equalsIgnoreCase(email)
                                            && invite.entityId().equals(id))
                                    .map(invite -> PEOPLE + "/invites/" + invite.id()))
                    .findFirst()
                    .orElseThrow(() ->
                            Refusal.notFound(email + " has no membership of that very record, and no invitation to it."
                                    + " They may have its project."));
            api().call("DELETE", route, null, Ok.class);
            output().result(new Ok(true), "Withdrawn from " + email + ".");
        }
    }

    @Command(
            name = "sign-in",
            description = "Print a link that signs a guest in once, for one who has lost their password.")
    static final class SignInLink extends ForAddress {
        @Override
        void run() throws IOException, InterruptedException {
            GuestSignIn link = api().post(PEOPLE + "/" + guest().id() + "/sign-in-link", Map.of(), GuestSignIn.class);
            output().result(link, link.signInUrl());
        }
    }

    @Command(name = "remove", description = "End all of a guest's access at once. Their comments stay.")
    static final class Remove extends ForAddress {
        @Override
        void run() throws IOException, InterruptedException {
            output().result(
                            api().call("DELETE", PEOPLE + "/" + guest().id(), null, Ok.class),
                            "Removed " + email + ".");
        }
    }
}
