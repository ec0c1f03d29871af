package dev.sagan.agents;

import dev.sagan.agents.program.AgentProgram;
import dev.sagan.agents.program.Subscription;
import dev.sagan.platform.Refusal;
import dev.sagan.platform.gateway.ModelAccess;
import java.nio.file.Path;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Checks what the owner gives to sign a program in, and turns it into the headers of a model call. */
record Credentials(AgentProgram program) {
    // Fit for a header, and long enough to be redacted.
    static final Pattern SECRET = Pattern.compile("\\p{Graph}{8,8000}");

    /** The secret is null for a login, which stays in its file. */
    record Checked(SignIn signIn, @Nullable String secret) {
        @Override
        public String toString() {
            return signIn.toString();
        }
    }

    Checked check(SignIn.Kind kind, String given, @Nullable String baseUrl) {
        return switch (kind) {
            case API_KEY -> new Checked(new SignIn(kind, null, null), checkedKey(given, baseUrl));
            case SUBSCRIPTION_TOKEN -> {
                String account = program.subscription()
                        .accountOf(checkedToken(given), baseUrl)
                        .orElse(null);
                yield new Checked(new SignIn(kind, null, account), given);
            }
            case EXISTING_LOGIN -> {
                if (!given.startsWith("/") && !given.startsWith("~/")) {
                    // Not quoted, in case it is a secret in the wrong field.
                    throw Refusal.invalid("Give the full path of "
                            + program.subscription().loginFileName() + " on the server, or of its folder.");
                }
                LoginFile login = LoginFile.at(program, given);
                login.token();
                yield new Checked(new SignIn(kind, login.path().toString(), null), null);
            }
        };
    }

    private String checkedKey(String key, @Nullable String baseUrl) {
        if (!SECRET.matcher(key).matches()) {
            throw Refusal.invalid("That is not an API key. Paste the whole key, with no space or line break in it.");
        }
        if (baseUrl == null && key.startsWith(program.subscription().tokenPrefix())) {
            throw Refusal.invalid(
                    "That is a subscription token, not an API key. Choose that kind in Settings, or add --subscription.");
        }
        return key;
    }

    private String checkedToken(String token) {
        Subscription subscription = program.subscription();
        if (!SECRET.matcher(token).matches() || !token.startsWith(subscription.tokenPrefix())) {
            throw Refusal.invalid("That is not a subscription token, which starts with " + subscription.tokenPrefix()
                    + " and has no space or line break. " + subscription.howToGetToken());
        }
        return token;
    }

    Optional<LoginFile> login(SignIn signIn) {
        return Optional.ofNullable(signIn.loginFile()).map(file -> new LoginFile(program, Path.of(file)));
    }

    /** For one call. */
    ModelAccess.Credential headers(SignIn signIn, String secret) {
        return switch (signIn.kind()) {
            case API_KEY -> program.api().credential(secret);
            case SUBSCRIPTION_TOKEN -> program.subscription().credential(secret, signIn.account());
            case EXISTING_LOGIN -> {
                Subscription.Token token = login(signIn).orElseThrow().token();
                yield program.subscription().credential(token.value(), token.account());
            }
        };
    }

    String defaultBaseUrl(SignIn.Kind kind) {
        return kind == SignIn.Kind.API_KEY
                ? program.api().defaultBaseUrl()
                : program.subscription().defaultBaseUrl();
    }
}
