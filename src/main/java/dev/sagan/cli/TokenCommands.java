package dev.sagan.cli;

import dev.sagan.api.AccessJson.CreatedToken;
import dev.sagan.api.AccessJson.NewToken;
import dev.sagan.api.AccessJson.Scope;
import dev.sagan.api.AccessJson.Token;
import dev.sagan.api.AccessJson.TokenList;
import dev.sagan.api.Ok;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
        name = "token",
        description = "Make, list and revoke API tokens.",
        subcommands = {TokenCommands.Create.class, TokenCommands.ListAll.class, TokenCommands.Revoke.class})
final class TokenCommands {
    private static final String TOKENS = "/api/account/api-tokens";

    @Command(name = "create", description = "Print a new token, and nothing else. It is not shown again.")
    static final class Create extends Subcommand {
        @Parameters(paramLabel = "NAME", description = "What the token is for.")
        String name;

        @Option(names = "--approve", description = "Let it approve plans and change set-up, and so have code run.")
        boolean approve;

        @Override
        void run() throws IOException, InterruptedException {
            CreatedToken created = api().post(TOKENS, new NewToken(name, Scope.of(approve), null), CreatedToken.class);
            output().result(created, created.token().plaintext());
        }
    }

    @Command(name = "list", description = "List the tokens.")
    static final class ListAll extends Subcommand {
        @Override
        void run() throws IOException, InterruptedException {
            TokenList list = api().get(TOKENS, TokenList.class);
            List<List<String>> rows = list.tokens().stream()
                    .map(token -> List.of(
                            token.prefix(), token.name(), token.scopes().contains(Scope.APPROVE) ? "may approve" : ""))
                    .toList();
            output().result(
                            list,
                            rows.isEmpty()
                                    ? List.of("No tokens. Make one with: sagan token create NAME")
                                    : Output.table(rows));
        }
    }

    @Command(name = "revoke", description = "Revoke a token.")
    static final class Revoke extends Subcommand {
        @Parameters(paramLabel = "TOKEN", description = "Its name, or the prefix that \"token list\" shows.")
        String wanted;

        @Override
        void run() throws IOException, InterruptedException {
            List<Token> matches = api().get(TOKENS, TokenList.class).tokens().stream()
                    .filter(token ->
                            token.name().equals(wanted) || token.prefix().equals(wanted))
                    .toList();
            if (matches.size() != 1) {
                throw Refusal.invalid(Texts.count(matches.size(), "token")
                        + " have that name or prefix. Give a prefix from: sagan token list");
            }
            Token token = matches.getFirst();
            output().result(
                            api().call("DELETE", TOKENS + "/" + token.id(), null, Ok.class),
                            "Revoked " + token.name() + ".");
        }
    }
}
