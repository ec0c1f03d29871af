package dev.sagan.cli;

import dev.sagan.access.SignInLinks;
import dev.sagan.api.AccessJson;
import dev.sagan.platform.Texts;
import java.io.IOException;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;

@Command(name = "sign-in", description = "Print a new one-time link that signs the owner in to the pages.")
final class SignInCommand extends Subcommand {
    private record SignIn(String signInUrl, Instant expiresAt) {}

    @Override
    void run() throws IOException, InterruptedException {
        SignInLinks.Link link = newLink(api(), null);
        String url = server().lastingLink(link.path());
        output().result(new SignIn(url, link.expiresAt()), url);
        if (server().isOwn()) {
            output().progress("The link works once a server is running. Start one with: sagan serve");
        }
    }

    static SignInLinks.Link newLink(ApiClient api, @Nullable String landingPath)
            throws IOException, InterruptedException {
        return api.post("/api/auth/sign-in-links", new AccessJson.NewSignInLink(landingPath), SignInLinks.Link.class);
    }

    static String invitation(String link) {
        return "Sign in (the link works once, within " + Texts.duration(SignInLinks.LIFETIME) + "): " + link;
    }
}
