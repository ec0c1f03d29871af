package dev.sagan.cli;

import dev.sagan.access.Devices;
import dev.sagan.api.Ok;
import dev.sagan.api.PeopleJson.SessionList;
import java.io.IOException;
import java.util.List;
import java.util.UUID;
import picocli.CommandLine.Command;
import picocli.CommandLine.Parameters;

@Command(
        name = "session",
        description = "List and end your sessions.",
        subcommands = {SessionCommands.ListAll.class, SessionCommands.End.class})
final class SessionCommands {
    private static final String SESSIONS = "/api/account/sessions";

    @Command(name = "list", description = "List where you are signed in.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            SessionList list = api().get(SESSIONS, SessionList.class);
            List<List<String>> rows = list.sessions().stream()
                    .map(session -> List.of(
                            session.id().toString(),
                            session.createdAt().toString(),
                            Devices.named(session.userAgent())))
                    .toList();
            output().result(list, rows.isEmpty() ? List.of("You are signed in nowhere.") : Output.table(rows));
        }
    }

    @Command(name = "end", description = "Sign one browser out.")
    static final class End extends Subcommand {
        @Parameters(paramLabel = "ID", description = "As \"session list\" shows it.")
        UUID id;

        @Override
        void run() throws IOException, InterruptedException {
            output().result(api().call("DELETE", SESSIONS + "/" + id, null, Ok.class), "Ended.");
        }
    }
}
